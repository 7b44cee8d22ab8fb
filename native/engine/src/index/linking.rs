//! The last step of an update: joins the wires of all files, if any have changed.

use shadowgraph_graph::Graph;
use shadowgraph_resolve::link;
use tracing::debug;

use super::files::Files;
use crate::Result;
use crate::base::stamp;

pub(super) fn relink(graph: &Graph, files: &mut Files) -> Result<()> {
    if !graph.needs_linking()? {
        return Ok(());
    }
    let wires = graph.wires()?;
    debug!(files = wires.len(), "linking");
    let links = link(&wires);
    for of_file in links.names.chunk_by(|(left, _), (right, _)| left.file == right.file) {
        let mut names: Vec<(usize, &str)> =
            of_file.iter().map(|(route, name)| (route.index.0 as usize, name.as_str())).collect();
        names.sort_unstable();
        let hash = stamp::of_text(format!("{names:?}"));
        if let Some(file) = files.get_mut(of_file[0].0.file).filter(|file| file.routes != hash) {
            graph.name_routes(file.id, &names, hash)?;
            file.routes = hash;
        }
    }
    Ok(graph.put_links(&links)?)
}
