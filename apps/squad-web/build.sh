#!/usr/bin/env bash
# Builds the page into target/web, as static files that work from any folder of any host.
# It needs Rust's wasm32-unknown-unknown target. WASM_TOOLCHAIN may name a folder with another cargo and rustc that have it.
set -euo pipefail
cd "$(dirname "$0")/../.."
site=target/web

export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128"
PATH=${WASM_TOOLCHAIN:+$WASM_TOOLCHAIN:}$PATH cargo build --locked --profile web \
  -p squad-web --target wasm32-unknown-unknown --target-dir target/wasm
rm -rf $site
mkdir -p $site
cargo run --locked -p squad-web-pack -- target/wasm/wasm32-unknown-unknown/web/squad_web.wasm $site
cp apps/squad-web/page/* $site
echo "web: the page is in $site"
