accept := "cargo run --quiet --release -p squad-accept --"

# List the recipes
default:
    @just --list --unsorted

# Play the station, or a level, scenario or replay
play *args:
    cargo run --release -- {{args}}

# Build the game for a browser, and serve it
web port="8000":
    bash apps/squad-web/build.sh
    python3 -m http.server --bind 127.0.0.1 --directory target/web {{port}}

# Watch the school, the station or another routine pack in the terminal
routine *args:
    cargo run --release -p routine-viewer -- {{args}}

# Run every test
test:
    cargo test

# Check formatting, lints and docs
lint:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets -- -D warnings
    RUSTDOCFLAGS="-D warnings" cargo doc --no-deps --lib

# Measure the acceptance criteria, or run another command of the runner
accept *args:
    {{accept}} {{args}}

# Rewrite the goldens after a deliberate change; read the diff before you commit it
bless:
    {{accept}} golden --bless
    {{accept}} golden --bless --dir apps/squad-accept/fixtures

# Run the benchmarks, beside their peers
bench *args:
    cargo bench -p squad-benches --features peers -- {{args}}

# Time a frame in Chromium beside a native one
bench-web:
    bash apps/squad-web/build.sh
    cd apps/squad-web && npm ci && npm run bench

# Soak with plain and with wild scenarios, for this many simulated hours each
soak hours="10" seed="0":
    {{accept}} soak --hours {{hours}} --seed {{seed}}
    {{accept}} soak --hours {{hours}} --seed {{seed}} --wild

# Remake the manual's pictures
pictures:
    {{accept}} run descent --seed 9 --seconds 244 --snapshot target/descent.json
    {{accept}} run target/descent.json --seconds 7 --scale 2 --gif docs/descent.gif
    {{accept}} run fixtures/scenarios/brawl.json --seconds 4.75 --scale 2 --shot docs/station.png
    {{accept}} run fixtures/scenarios/fan-and-file.json --seconds 0.7 --overlays --shot docs/overlays.png
    {{accept}} run fixtures/scenarios/brawl.json --seconds 3.4 --helmet full --wearer 4 --scale 2 --shot docs/helmet.png
    {{accept}} run fixtures/scenarios/many-kinds.json --seconds 0.55 --scale 2 --shot docs/kinds.png
    {{accept}} run skirmish --seconds 10.5 --scale 2 --shot docs/skirmish.png
    {{accept}} world --size 640x360 --shot docs/lab.png
