//! Curves of the chosen runs, overlaid.

use std::collections::BTreeMap;

use dateline_eval::{Curve, Matching, Series};
use dateline_figures::{Chart, Figure, Lines};

use super::{Comparison, Entry};
use crate::words::{count, number};

/// More points than this would not show on a precision and recall curve.
const MOST_CUTS: usize = 250;

impl Comparison {
    /// What the runs recorded as they trained, one figure for each kind of curve, and then F1
    /// against the amount of guidance.
    pub fn curves(&self, chosen: &[usize], matching: Matching) -> Vec<Figure> {
        let runs = chosen.iter().filter_map(|&at| self.entries.get(at)?.run.as_ref());
        let mut kinds: Vec<Vec<(&str, &Curve)>> = Vec::new();
        for run in runs {
            for curve in run.record.curves.iter().filter(|curve| !curve.is_empty()) {
                let titles = |curve: &Curve| {
                    [curve.title.clone(), curve.x_title.clone(), curve.y_title.clone()]
                };
                match kinds.iter_mut().find(|kind| titles(kind[0].1) == titles(curve)) {
                    Some(kind) => kind.push((&run.name, curve)),
                    None => kinds.push(vec![(&run.name, curve)]),
                }
            }
        }
        let recorded =
            kinds.iter().map(|kind| Figure::curve(overlay(kind), "As recorded during training."));
        recorded.chain(self.by_guidance(chosen, matching)).collect()
    }

    /// A series for each chosen method that has been run with several amounts of guidance.
    fn by_guidance(&self, chosen: &[usize], matching: Matching) -> Option<Figure> {
        let recipe = |entry: &Entry| {
            let layer = entry.run.as_ref()?.record.data.layer.as_ref();
            Some(layer.map_or(entry.method.clone(), |layer| format!("{} on {layer}", entry.method)))
        };
        let wanted: Vec<_> = self.scored(chosen).filter_map(|(_, entry)| recipe(entry)).collect();
        let mut scores: BTreeMap<String, BTreeMap<u64, Vec<f64>>> = BTreeMap::new();
        for entry in self.entries.iter().filter(|entry| entry.is_scored()) {
            if let (Some(recipe), Some(run)) =
                (recipe(entry).filter(|recipe| wanted.contains(recipe)), &entry.run)
            {
                let f1 = entry.tally(matching).scores.micro().f1();
                scores
                    .entry(recipe)
                    .or_default()
                    .entry(run.record.data.guidance.sentences)
                    .or_default()
                    .push(f1);
            }
        }
        let mut curve = Curve::new("F1 against the amount of guidance", "Guidance sentences", "F1");
        for (recipe, sizes) in scores.iter().filter(|(_, sizes)| sizes.len() > 1) {
            for (&size, f1) in sizes {
                curve.push(recipe, size as f64, f1.iter().sum::<f64>() / f1.len() as f64);
            }
        }
        let basis = format!(
            "{} Each point is the mean of the runs with that much guidance.",
            self.basis(matching)
        );
        (!curve.is_empty()).then(|| Figure::curve(curve, basis))
    }

    /// The chosen entries that say how sure they are of each name.
    pub fn with_confidence(&self, chosen: &[usize], matching: Matching) -> Vec<usize> {
        let rated =
            self.scored(chosen).filter(|(_, entry)| entry.tally(matching).thresholds.is_some());
        rated.map(|(at, _)| at).collect()
    }

    /// Precision against recall as less certain names are let in, with a ring at a threshold.
    pub fn precision_recall(
        &self,
        chosen: &[usize],
        matching: Matching,
        threshold: Option<f32>,
    ) -> Option<Figure> {
        let (x_title, y_title) = (self.score_name("Recall"), self.score_name("Precision"));
        let mut lines = Lines {
            curve: Curve::new("Precision against recall", x_title, y_title),
            ..Lines::default()
        };
        for (_, entry) in self.scored(chosen) {
            let Some(thresholds) = &entry.tally(matching).thresholds else { continue };
            let cuts = thresholds.cuts().rchunks(thresholds.cuts().len().div_ceil(MOST_CUTS)).rev();
            let points = cuts
                .filter_map(<[_]>::last)
                .map(|cut| [cut.counts.recall(), cut.counts.precision()]);
            lines.curve.series.push(Series { name: entry.name.clone(), points: points.collect() });
            let kept = threshold
                .map(|threshold| thresholds.at(threshold))
                .filter(|kept| kept.predicted > 0);
            lines.rings.extend(kept.map(|kept| [kept.recall(), kept.precision()]));
        }
        let rings = threshold
            .map(|threshold| format!(" Rings mark a confidence of {threshold:.2} or more."));
        let basis = self.basis(matching) + &rings.unwrap_or_default();
        (!lines.curve.is_empty())
            .then(|| Figure::new(lines.curve.title.clone(), basis, Chart::Lines(lines)))
    }

    /// What an entry scores when it keeps only names of this confidence or more.
    pub fn at_threshold(&self, entry: usize, matching: Matching, threshold: f32) -> Option<String> {
        let kept = self.entries.get(entry)?.tally(matching).thresholds.as_ref()?.at(threshold);
        Some(format!(
            "Finds {} of {} and marks {} wrongly: precision {:.3}, recall {:.3}, F1 {:.3}.",
            number(kept.correct),
            count(kept.gold, "name"),
            number(kept.predicted - kept.correct),
            kept.precision(),
            kept.recall(),
            kept.f1(),
        ))
    }
}

/// Several runs' curves of one kind, on the same axes.
fn overlay(curves: &[(&str, &Curve)]) -> Curve {
    let (_, first) = curves[0];
    let mut all = Curve::new(&first.title, &first.x_title, &first.y_title);
    let shared_stages = curves.iter().all(|(_, curve)| curve.marks == first.marks);
    if shared_stages {
        all.marks.clone_from(&first.marks);
    }
    for &(run, curve) in curves {
        for series in &curve.series {
            let name = if curve.series.len() == 1 {
                run.to_owned()
            } else {
                format!("{run}: {}", series.name)
            };
            all.series.push(Series { name, points: series.points.clone() });
        }
        for mark in curve.marks.iter().filter(|_| !shared_stages) {
            all.mark(format!("{run}: {}", mark.name), mark.x);
        }
    }
    all
}
