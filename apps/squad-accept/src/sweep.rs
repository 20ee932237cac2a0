//! `sweep`: how the squad fights, and which criteria hold, across one parameter's values.

use std::path::{Path, PathBuf};

use json_file::write_whole;
use plotters::prelude::*;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use squad_core::{Param, inspect::Unit};
use squad_scenario::{Options, TuningPatch};

use crate::{
    check::{self, Stage},
    output::{self, Outcome},
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The parameter
    #[arg(value_parser = TuningPatch::param)]
    key: Param,
    /// Its first value
    from: f32,
    /// Its last value
    to: f32,

    /// How many values to try, both ends included
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u16).range(2..=1000))]
    steps: u16,

    /// Where to write the table [default: sweep-KEY.csv]
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Where to write the plot, as SVG [default: sweep-KEY.svg]
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    options: Options,
}

#[derive(Serialize)]
struct Row {
    value: f32,
    shots_a_minute: u64,
    friendly_hits: u64,
    fire_uptime: Option<f32>,
    /// Their numbers, with spaces between.
    failed_criteria: String,
}

pub fn main(args: &Args) -> anyhow::Result<Outcome> {
    let key = args.key.name();
    for end in [args.from, args.to] {
        TuningPatch::one(args.key, end)?;
    }
    let steps = if args.key.unit() == Unit::Switch { 2 } else { args.steps };
    let value = |step: u16| {
        let exact =
            f64::from(args.from) + f64::from(args.to - args.from) * f64::from(step) / f64::from(steps - 1);
        (((exact * 1e4).round() / 1e4) as f32).clamp(args.from.min(args.to), args.from.max(args.to))
    };
    let mut values: Vec<f32> = (0..steps).map(value).collect();
    values.dedup();

    let csv = args.csv.clone().unwrap_or_else(|| format!("sweep-{key}.csv").into());
    let plot = args.plot.clone().unwrap_or_else(|| format!("sweep-{key}.svg").into());
    json_file::check_outputs(args.options.tuning.as_deref(), [&*csv, &*plot])?;

    let (options, bar) = (args.options.preloaded()?, output::progress(values.len() as u64));
    let rows =
        values.par_iter().map(|&value| measure(args.key, value, options.clone()).inspect(|_| bar.inc(1)));
    let rows: Vec<Row> = rows.collect::<anyhow::Result<_>>()?;

    write_whole(&csv, |file| {
        let mut writer = csv::Writer::from_writer(file);
        rows.iter().try_for_each(|row| writer.serialize(row))?;
        writer.flush()
    })?;
    save_plot(&plot, args.key, &rows)?;

    let first_failure = rows.iter().find(|row| !row.failed_criteria.is_empty());
    let verdict = match first_failure {
        Some(row) => format!(
            "The first failure is at {key} = {}: criterion {}.",
            row.value,
            row.failed_criteria.replace(' ', ", ")
        ),
        None => {
            format!("No criterion failed from {} up to {key} = {}, the last value tried.", args.from, args.to)
        }
    };
    let cells = |row: &Row| {
        let failed = if row.failed_criteria.is_empty() { "none" } else { &row.failed_criteria };
        let counts = [row.shots_a_minute, row.friendly_hits].map(|count| count.to_string());
        [[row.value.to_string()].as_slice(), &counts, &[output::percent(row.fire_uptime), failed.into()]]
            .concat()
    };
    let table = output::table(
        &[key, "shots a minute", "friendly hits", "fire uptime", "failed criteria"],
        rows.iter().map(cells),
    );
    let [csv, plot] = [&csv, &plot].map(|path| json_file::Printable(path.display()));
    // Finding where the criteria fail is what a sweep is for, so that is no failure of its own.
    Ok(Outcome {
        passed: true,
        text: format!("{table}\n\n{verdict}\nWrote {csv} and {plot}."),
        json: json!({"key": key, "first_failure": first_failure.map(|row| row.value), "rows": rows}),
    })
}

fn measure(param: Param, value: f32, mut options: Options) -> anyhow::Result<Row> {
    options.set.push(TuningPatch::one(param, value)?);
    let stage = Stage::new(options.preset.unwrap_or_default(), &options);
    let mut failed = Vec::new();
    for criterion in check::CRITERIA.iter().filter(|criterion| criterion.follows_tuning) {
        failed.extend((!(criterion.measure)(&stage)?.passed()).then(|| criterion.number.to_string()));
    }
    let (sim, metrics) = stage.tour()?;
    Ok(Row {
        value,
        shots_a_minute: sim.shots() * 3600 / sim.tick().max(1),
        friendly_hits: sim.friendly_hits(),
        fire_uptime: metrics.uptime().share(),
        failed_criteria: failed.join(" "),
    })
}

/// One chart for each figure, with a red dot wherever a criterion failed.
fn save_plot(path: &Path, param: Param, rows: &[Row]) -> anyhow::Result<()> {
    type Figure = fn(&Row) -> Option<f32>;
    let figures: [(&str, Figure); 3] = [
        ("shots a minute", |row| Some(row.shots_a_minute as f32)),
        ("fire uptime, %", |row| row.fire_uptime.map(|share| share * 100.0)),
        ("friendly hits", |row| Some(row.friendly_hits as f32)),
    ];
    let (low, high) =
        rows.iter().fold((f32::MAX, f32::MIN), |(low, high), row| (low.min(row.value), high.max(row.value)));
    let margin = ((high - low) * 0.03).max(high * 1e-3).max(1e-3);
    let mut svg = String::new();
    {
        let root = SVGBackend::with_string(&mut svg, (760, 720)).into_drawing_area();
        root.fill(&WHITE)?;
        let root = root.titled(&format!("{} (red: a criterion fails)", param.name()), ("sans-serif", 22))?;
        for (area, (name, figure)) in root.split_evenly((3, 1)).iter().zip(figures) {
            let top = rows.iter().filter_map(figure).fold(1.0, f32::max) * 1.1;
            let mut chart = ChartBuilder::on(area)
                .margin(10)
                .x_label_area_size(36)
                .y_label_area_size(64)
                .build_cartesian_2d(low - margin..high + margin, 0.0..top)?;
            chart
                .configure_mesh()
                .max_light_lines(0)
                .y_labels(6)
                .y_desc(name)
                .x_desc(param.unit().to_string())
                .draw()?;
            let points = || {
                rows.iter()
                    .filter_map(|row| Some(((row.value, figure(row)?), row.failed_criteria.is_empty())))
            };
            chart.draw_series(LineSeries::new(points().map(|(point, _)| point), BLUE))?;
            chart.draw_series(
                points().map(|(point, ok)| Circle::new(point, 4, if ok { BLUE } else { RED }.filled())),
            )?;
        }
        root.present()?;
    }
    Ok(write_whole(path, |file| file.write_all(svg.as_bytes()))?)
}
