//! File operations that survive a kill or a power cut.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{IoContext, Result};

/// A file that appears at its destination whole, or not at all.
pub struct PendingFile {
    file: File,
    temporary: PathBuf,
    destination: PathBuf,
}

impl PendingFile {
    /// `scratch` is a folder on the same file system as `destination`.
    pub fn create(scratch: &Path, destination: PathBuf) -> Result<Self> {
        static CREATED: AtomicU64 = AtomicU64::new(0);
        loop {
            let number = CREATED.fetch_add(1, Ordering::Relaxed);
            let temporary = scratch.join(format!("{}-{number}.tmp", std::process::id()));
            match File::create_new(&temporary) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => {
                    let file = created.cannot("write", &destination)?;
                    return Ok(Self { file, temporary, destination });
                }
            }
        }
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).cannot("write", &self.destination)
    }

    pub fn commit(self) -> Result<()> {
        self.file.sync_all().cannot("sync", &self.destination)?;
        fs::rename(&self.temporary, &self.destination).cannot("write", &self.destination)?;
        sync_parent(&self.destination)
    }
}

impl Drop for PendingFile {
    fn drop(&mut self) {
        // After a commit there is nothing to remove; after a failure the next run sweeps up.
        let _ = fs::remove_file(&self.temporary);
    }
}

pub fn create_folder(path: &Path) -> Result<()> {
    let missing: Vec<&Path> = path
        .ancestors()
        .take_while(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
        .collect();
    fs::create_dir_all(path).cannot("create", path)?;
    missing.into_iter().try_for_each(sync_parent)
}

pub fn remove_if_present(path: &Path) -> Result<()> {
    match if_present(fs::remove_file(path)).cannot("remove", path)? {
        Some(()) => sync_parent(path),
        None => Ok(()),
    }
}

/// The paths in `folder`, sorted; none if it does not exist.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = if_present(fs::read_dir(folder)).cannot("read", folder)?;
    let mut paths = entries
        .into_iter()
        .flatten()
        .map(|entry| entry.map(|entry| entry.path()).cannot("read", folder))
        .collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

pub fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// A name is durable only once its folder is synced. Only Unix can open a folder to do that.
fn sync_parent(path: &Path) -> Result<()> {
    if !cfg!(unix) {
        return Ok(());
    }
    let parent =
        path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    File::open(parent).and_then(|folder| folder.sync_all()).cannot("sync", parent)
}
