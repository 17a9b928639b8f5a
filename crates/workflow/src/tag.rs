//! Applies a trained model to the whole archive.

use std::path::Path;

use crate::new_layer::NewLayer;
use crate::runs::{self, Model, Run};
use crate::train::Method;
use crate::{Error, Job, Layer, LayerKind, LayerReport, Project, Result};

/// How the source of a layer begins if its model is no run of this project.
const ELSEWHERE: &str = "the saved model";

/// Tags every document into `layer`, and adopts it. `model` is a run's name or a model folder.
pub fn tag(project: &Project, model: &str, layer: &str, job: &Job) -> Result<LayerReport> {
    tag_above(project, model, layer, 0.0, job)
}

/// As [`tag`], leaving out names of which the model is less sure than `threshold`.
pub fn tag_above(
    project: &Project,
    model: &str,
    layer: &str,
    threshold: f32,
    job: &Job,
) -> Result<LayerReport> {
    let (record, stored) = match runs::named(project, model) {
        Ok(run) => (run.record.clone(), Model::of_run(project, &run)?),
        Err(_) if Path::new(model).is_dir() => Model::in_folder(Path::new(model))?,
        Err(error) => return Err(error),
    };
    let method = Method::named(&record.method)?;
    let name = Path::new(model).file_name().map_or(model.into(), |name| name.to_string_lossy());
    let title = format!("Tag the archive with “{name}”");
    // A saved copy of one of this project's runs has seen whatever that run saw.
    let is_this = |run: &Run| {
        let own = &run.record;
        (&own.method, own.seed, &own.data.digest)
            == (&record.method, record.seed, &record.data.digest)
    };
    let mut twins: Vec<Run> = runs::list(project)?.into_iter().filter(is_this).collect();
    twins.sort_by_key(|run| run.name == model);
    let mut source = match twins.pop() {
        Some(run) => source(&run.name, method.name),
        None => format!("{ELSEWHERE} “{name}” ({}), which was trained elsewhere", method.title),
    };
    if threshold > 0.0 {
        source += &format!(", with confidence {threshold} or more");
    }
    let mut layer = NewLayer::start(project, &title, layer, LayerKind::Model, &source)?;
    layer.threshold = threshold;
    (method.tag)(project, &stored, &layer, job)?;
    layer.adopt()?;
    layer.publish(job)
}

/// Tags with a saved model, into a new layer that is named after its folder.
pub fn with_folder(project: &Project, folder: &Path, job: &Job) -> Result<LayerReport> {
    let folder = std::path::absolute(folder).map_err(Error::at(folder))?;
    let layer =
        free_layer(project, &folder.file_name().unwrap_or_default().to_string_lossy(), |_| false)?;
    tag(project, &folder.to_string_lossy(), &layer, job)
}

/// `wanted`, numbered if a layer that is not `replaceable` has that name.
pub(crate) fn free_layer(
    project: &Project,
    wanted: &str,
    replaceable: impl Fn(&Layer) -> bool,
) -> Result<String> {
    let layers = project.view()?.layers()?;
    let is_free =
        |name: &String| layers.iter().all(|layer| layer.name != *name || replaceable(layer));
    let numbered = (2..).map(|number| format!("{wanted} ({number})"));
    Ok([wanted.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default())
}

/// Whether a layer was tagged by a run.
pub(crate) fn made(run: &Run, layer: &Layer) -> bool {
    layer.kind == LayerKind::Model
        && layer.source.starts_with(&source(&run.name, &run.record.method))
}

pub(crate) fn is_from_elsewhere(layer: &Layer) -> bool {
    layer.source.starts_with(ELSEWHERE)
}

fn source(model: &str, method: &str) -> String {
    format!("the model “{model}” ({})", Method::title_of(method))
}
