//! Applies a trained model to the whole archive.

use std::path::Path;

use crate::new_layer::NewLayer;
use crate::runs::{self, Model};
use crate::train::Method;
use crate::{Job, LayerKind, LayerReport, Project, Result};

/// Tags every document into `layer`, and adopts it. `model` is a run's name or a model folder.
pub fn tag(project: &Project, model: &str, layer: &str, job: &Job) -> Result<LayerReport> {
    let (record, stored) = match runs::named(project, model) {
        Ok(run) => (run.record.clone(), Model::of_run(project, &run)?),
        Err(_) if Path::new(model).is_dir() => Model::in_folder(Path::new(model))?,
        Err(error) => return Err(error),
    };
    let method = Method::named(&record.method)?;
    let name = Path::new(model).file_name().map_or(model.into(), |name| name.to_string_lossy());
    let title = format!("Tag the archive with “{name}”");
    let source = format!("the model “{name}” ({})", method.title);
    let layer = NewLayer::start(project, &title, layer, LayerKind::Model, &source)?;
    (method.tag)(project, &stored, &layer, job)?;
    layer.adopt()?;
    layer.publish(job)
}
