//! Writes a file whole or not at all, and never over one that was read.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::Failure;

type Writer<'a> = dyn FnMut(&mut dyn Write) -> Result<(), Failure> + 'a;

pub struct Output<'a> {
    path: &'a Path,
    /// The regular file that is there already.
    existing: Option<Handle>,
}

impl<'a> Output<'a> {
    /// `-` is standard output. Fails if `path` is one of `inputs`, under whatever name.
    pub fn new(path: &'a Path, inputs: &[PathBuf]) -> Result<Self, String> {
        let output = Self { path, existing: if is_standard(path) { None } else { regular_file(path) } };
        inputs.iter().try_for_each(|input| output.spare(input))?;
        Ok(output)
    }

    /// Fails if writing would replace `input`.
    pub fn spare(&self, input: &Path) -> Result<(), String> {
        let read = || if is_standard(input) { Handle::stdin().ok() } else { regular_file(input) };
        if self.existing.is_some() && self.existing == read() {
            let (output, input) = (self.path.display(), input.display());
            return Err(format!("writing {output} would replace the input {input}; give -o another name"));
        }
        Ok(())
    }

    pub fn write(self, bytes: &[u8], standard_output: &mut dyn Write) -> Result<(), Failure> {
        self.write_with(standard_output, &mut |out| Ok(out.write_all(bytes)?))
    }

    pub fn write_with(self, standard_output: &mut dyn Write, writer: &mut Writer) -> Result<(), Failure> {
        if is_standard(self.path) {
            writer(standard_output)?;
            return Ok(standard_output.flush()?);
        }
        // Windows does not replace a file that is open.
        drop(self.existing);
        let name = self.path.display();
        replace(self.path, writer).map_err(|failure| match failure {
            Failure::Output(error) => io::Error::new(error.kind(), format!("cannot write {name}: {error}")).into(),
            refused => refused,
        })
    }
}

pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Opening anything else, such as a named pipe, could block.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn fill(file: &fs::File, writer: &mut Writer) -> Result<(), Failure> {
    let mut buffered = BufWriter::with_capacity(1 << 16, file);
    writer(&mut buffered)?;
    Ok(buffered.flush()?)
}

fn replace(path: &Path, writer: &mut Writer) -> Result<(), Failure> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fill(&fs::File::create(path)?, writer);
    }
    // A link stays a link.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    // Unlike a temporary file's usual permissions, those of a plainly created one follow the umask.
    let create = |path: &Path| fs::File::create_new(path);
    let file = tempfile::Builder::new().prefix(".hotcov-").make_in(path.parent().unwrap_or(&path), create)?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    fill(file.as_file(), writer)?;
    file.as_file().sync_all()?;
    file.persist(path).map_err(io::Error::from)?;
    Ok(())
}
