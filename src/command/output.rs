//! The one way to write a user's file.
//!
//! A flag that names something to write has one of the types here. That is how `cli::guard` finds it
//! before the command starts, and these types are the only way to write there.

use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use same_file::Handle;

use crate::error::{Error, IoContext, Result};
use crate::pipeline::{Registry, real_path, refuse_within_runs};
use crate::store::{Disk, PendingFile, list};

const BUFFER_BYTES: usize = 256 * 1024;

/// The names that stand for what the shell has opened, and the folders of such names.
const DESCRIPTORS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];

/// The temporary files and folders that this process has made. Those that were finished are gone.
static TEMPORARY_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A file that the user has named for a command to write.
#[derive(Clone, Debug)]
pub struct OutputFile(PathBuf);

/// A folder that the user has named for a command to write in.
#[derive(Clone, Debug)]
pub struct OutputFolder(PathBuf);

impl OutputFile {
    /// The extension of its name in lower case, or nothing.
    pub fn ending(&self) -> String {
        self.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// Whether it is a pipe, a device, or a descriptor such as `/dev/stdout`. Those are added to, and never replaced.
    pub fn is_stream(&self) -> bool {
        let Ok(found) = self.metadata() else { return false };
        if found.is_file() {
            return DESCRIPTORS.iter().any(|name| self.starts_with(name));
        }
        !found.is_dir()
    }

    fn open_stream(&self) -> io::Result<File> {
        let stream = File::options().append(true).open(&**self)?;
        if !self.is_file() {
            return Ok(stream);
        }
        // A file that is opened anew has a position of its own, and the answer would overwrite it.
        let opened = Handle::from_file(stream)?;
        for standard in [Handle::stdout()?, Handle::stderr()?] {
            if standard == opened {
                return standard.as_file().try_clone();
            }
        }
        opened.as_file().try_clone()
    }

    /// The file behind any links, if it may be written. `None` for a stream.
    pub fn destination(&self) -> Result<Option<PathBuf>> {
        if self.is_stream() {
            return Ok(None);
        }
        let destination = real_path(self)?;
        let ends_as_folder = self.to_string_lossy().ends_with(std::path::is_separator);
        if destination.is_dir() || ends_as_folder {
            return Err(Error::input(format!("{} is a folder; name a file", self.display())));
        }
        // A rename would replace a file that its owner has protected.
        if destination.exists() {
            File::options().append(true).open(&destination).cannot("write", self)?;
        }
        check_writable(&destination, self)?;
        Ok(Some(destination))
    }

    /// Makes the file's folder, and replaces any earlier file only once the new one is whole.
    pub fn write<T>(&self, contents: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T> {
        let Some(destination) = self.destination()? else {
            let stream = self.open_stream().cannot("write", self)?;
            return self.write_buffered(stream, contents);
        };
        let folder = destination.parent().expect("a file is in a folder");
        fs::create_dir_all(folder).cannot("write", self)?;

        let disk = Disk::default();
        let temporary = temporary_beside(&destination);
        let mut file = {
            // The lock keeps `exit_cleanly` from running between these two steps.
            let mut known = temporary_files();
            known.push(temporary.clone());
            PendingFile::create(&disk, temporary.clone(), destination.clone())?
        };
        if let Ok(earlier) = fs::metadata(&destination) {
            // Some file systems have no permissions to set.
            let _ = fs::set_permissions(&temporary, earlier.permissions());
        }
        let result = self.write_buffered(Appender(&mut file), contents)?;
        file.commit()?;
        Ok(result)
    }

    fn write_buffered<T>(
        &self,
        file: impl Write,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> Result<T> {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, file);
        let written = contents(&mut out).and_then(|result| out.flush().map(|()| result));
        // `contents` may pass on an error of ours, such as damage to the run that it reads.
        match written.map_err(io::Error::downcast::<Error>) {
            Ok(result) => Ok(result),
            Err(Ok(our_error)) => Err(our_error),
            Err(Err(cause)) => Err(cause).cannot("write", self),
        }
    }
}

/// Lets a [`PendingFile`] be written as a stream.
struct Appender<'a, 'disk>(&'a mut PendingFile<'disk>);

impl Write for Appender<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.append(bytes).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl OutputFolder {
    /// Fails unless the folder is missing or empty, and can be written.
    pub fn require_unused(&self) -> Result<()> {
        if self.is_file() || !list(self)?.is_empty() {
            return Err(Error::input(format!(
                "{} is not empty; name a new folder, or remove that one",
                self.display()
            )));
        }
        check_writable(&real_path(self)?, self)
    }

    /// Has `fill` write a folder beside this unused one, and then puts that in its place.
    pub fn create_whole(&self, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let destination = real_path(self)?;
        let temporary = temporary_beside(&destination);
        temporary_files().push(temporary.clone());
        let outcome = fs::create_dir_all(&temporary)
            .cannot("write", self)
            .and_then(|()| fill(&temporary))
            .and_then(|()| {
                // Windows does not rename onto an empty folder.
                let _ = fs::remove_dir(&destination);
                fs::rename(&temporary, &destination).cannot("write", self)
            });
        let _ = fs::remove_dir_all(&temporary);
        outcome
    }

    /// The file of this name in the folder, if it may be written.
    pub fn file(&self, registry: &Registry, name: &str) -> Result<OutputFile> {
        let file = OutputFile(self.join(name));
        refuse_within_runs(registry, &file)?;
        file.destination()?;
        Ok(file)
    }
}

/// Tries the nearest folder that exists, so that a night's work does not end at a misspelt path.
fn check_writable(destination: &Path, as_given: &Path) -> Result<()> {
    let nearest = destination.ancestors().skip(1).find(|folder| folder.exists());
    match tempfile::tempfile_in(nearest.unwrap_or(destination)) {
        Ok(_probe) => Ok(()),
        // The whole error would name the probe, so only its kind is kept.
        Err(cause) => Err(io::Error::from(cause.kind())).cannot("write", as_given),
    }
}

fn temporary_beside(destination: &Path) -> PathBuf {
    destination
        .with_file_name(format!("polycensus-{:016x}.partial", RandomState::new().hash_one(())))
}

fn temporary_files() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARY_FILES.lock().expect("nothing panics while it holds this")
}

/// Ends the process at once, and leaves no half-written file behind.
pub fn exit_cleanly(status: u8) -> ! {
    // The lock is held to the end, so that no other file is begun.
    let known = temporary_files();
    for path in known.iter() {
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    }
    std::process::exit(status.into())
}

impl From<OsString> for OutputFile {
    fn from(path: OsString) -> Self {
        Self(path.into())
    }
}

impl From<OsString> for OutputFolder {
    fn from(path: OsString) -> Self {
        Self(path.into())
    }
}

impl Deref for OutputFile {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

impl Deref for OutputFolder {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}
