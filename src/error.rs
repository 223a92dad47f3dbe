//! The one error type.

use std::fmt::Display;
use std::path::Path;

pub type Result<T> = std::result::Result<T, Error>;

/// Why a pipeline could not be loaded or run. Its text names the cause and, if there is one, the cure.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A name, setting, file or run folder that does not fit the request. Nothing was changed.
    Input,
    /// The system refused an operation, or another run holds the folder.
    System,
    /// A run folder does not hold what its receipts say.
    Damage,
    /// The run reached its time limit, or was told to stop. The same call resumes it.
    Interrupted,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Input, message: message.into() }
    }

    pub(crate) fn system(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::System, message: message.into() }
    }

    pub(crate) fn interrupted(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Interrupted, message: message.into() }
    }

    /// One error that names all of `errors`, if there are any.
    pub(crate) fn all(errors: &[Self]) -> Option<Self> {
        let lines: Vec<&str> = errors.iter().map(|error| error.message.as_str()).collect();
        errors.first().map(|first| Self { kind: first.kind, message: lines.join("\n") })
    }

    pub(crate) fn damage(path: &Path, fault: impl Display) -> Self {
        Self { kind: ErrorKind::Damage, message: format!("{}: {fault}", path.display()) }
    }
}

pub trait IoContext<T> {
    /// Turns a failure into "cannot `action` `path`: cause".
    fn cannot(self, action: &str, path: &Path) -> Result<T>;
}

impl<T> IoContext<T> for std::io::Result<T> {
    fn cannot(self, action: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::system(format!("cannot {action} {}: {cause}", path.display())))
    }
}
