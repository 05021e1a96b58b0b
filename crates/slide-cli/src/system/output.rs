//! Files that a command writes. None replaces a file of another kind.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use serde::Serialize;

use super::exit::Error;

/// What an output file is, and how to know an earlier one by its beginning.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub(crate) name: &'static str,
    pub(crate) begins: fn(&str) -> bool,
}

/// Whether `path` names standard output.
pub(crate) fn is_stdout(path: &Path) -> bool {
    path == "-" || path == "/dev/stdout"
}

/// Whether one of `outputs` takes standard output, and so the place of the table. `json` is whether
/// `--json` does.
pub(crate) fn takes_stdout(
    outputs: &[(&Option<PathBuf>, Kind)],
    json: bool,
) -> Result<bool, Error> {
    match outputs.iter().filter(|(path, _)| path.as_deref().is_some_and(is_stdout)).count() {
        0 => Ok(false),
        1 if !json => Ok(true),
        _ => Err(Error::usage("only one output can go to standard output")),
    }
}

/// Finds a bad path before the work and not after it. No file is changed yet.
pub(crate) fn check(inputs: &[PathBuf], outputs: &[(&Option<PathBuf>, Kind)]) -> Result<(), Error> {
    let mut taken: Vec<&Path> = inputs.iter().map(PathBuf::as_path).collect();
    let named = outputs.iter().filter_map(|(path, kind)| Some((path.as_deref()?, kind)));
    for (path, kind) in named.filter(|(path, _)| !is_stdout(path)) {
        let refusal = |why: &str| Err(Error::usage(format!("{} {why}", path.display())));
        // Opening anything but a plain file could mean a wait.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
        let mut in_use = taken.iter().filter_map(|it| open(it)).chain(Handle::stdin().ok());
        let absolute = |path: &Path| std::path::absolute(path).ok();
        if taken.iter().any(|it| absolute(it) == absolute(path))
            || open(path).is_some_and(|it| in_use.any(|used| used == it))
        {
            return refusal("is in use already, and would be overwritten");
        }
        let head = try_out(path).map_err(Error::in_file(path))?;
        if !head.is_empty()
            && !(kind.begins)(String::from_utf8_lossy(&head).trim_start_matches('\u{feff}'))
        {
            return refusal(&format!(
                "is not {} of this program's, and would be overwritten",
                kind.name
            ));
        }
        taken.push(path);
    }
    Ok(())
}

/// Whether it can be written, and how it begins.
fn try_out(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    if !path.exists() {
        File::create_new(path).and_then(|_| std::fs::remove_file(path))?;
    } else if path.is_file() || path.is_dir() {
        File::options().read(true).append(true).open(path)?.take(1024).read_to_end(&mut head)?;
    }
    #[cfg(unix)]
    if path
        .metadata()
        .is_ok_and(|it| std::os::unix::fs::FileTypeExt::is_char_device(&it.file_type()))
    {
        _ = File::options().write(true).open(path)?.write(&[])?;
    }
    Ok(head)
}

/// Puts `text` at `path`, all of it or none.
pub(crate) fn replace(path: &Path, text: &str) -> Result<(), Error> {
    if is_stdout(path) {
        return Ok(io::stdout().write_all(text.as_bytes())?);
    }
    let write = || -> io::Result<()> {
        let target = if path.exists() { path.canonicalize() } else { std::path::absolute(path) };
        let Some(target) = target.ok().filter(|it| it.is_file() || !it.exists()) else {
            return std::fs::write(path, text); // A pipe or a device.
        };
        let folder = target.parent().unwrap_or(Path::new("."));
        let Ok(mut draft) = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
        else {
            return std::fs::write(path, text); // The file can be written, but not its folder.
        };
        if let Ok(earlier) = target.metadata() {
            draft.as_file().set_permissions(earlier.permissions())?;
        }
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        Ok(draft.persist(target).map(drop)?)
    };
    write().map_err(Error::in_file(path))
}

/// One line of `--json`.
pub(crate) fn write_json(value: &impl Serialize, mut out: impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)
}
