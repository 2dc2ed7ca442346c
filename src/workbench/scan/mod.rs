//! `typein scan`: runs a whole collection and reports on each program.

mod crew;

use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;
use typein_core::View;
use typein_listing::{Diagnostic, Platform, code};
use typein_runtime::{Folder, Overlay};
use typein_workbench::scan::{self, Entry, Summary};

use self::crew::Log;
use super::console::{self, Refusal};
use super::files::{self, machine_parser};
use crate::options::parse_seconds;

const GALLERY_PAGE: &str = "index.html";

#[derive(Args)]
pub struct Scan {
    /// Folders, with all that is below them, or single files
    #[arg(value_name = "FOLDER", required = true)]
    paths: Vec<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Write a page of screenshots in this folder
    #[arg(long, value_name = "DIR")]
    gallery: Option<PathBuf>,

    /// How long each program runs, in machine seconds
    #[arg(long, value_name = "S", default_value_t = scan::DEFAULT_SECONDS)]
    #[arg(value_parser = parse_seconds)]
    seconds: f64,

    /// The machine that the programs are for [default: found from their content]
    #[arg(long, value_parser = machine_parser(), ignore_case = true)]
    machine: Option<&'static dyn Platform>,

    /// How many programs run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
}

/// Scripts depend on its JSON form: fields may only be added.
#[derive(Serialize)]
struct Report<'a> {
    summary: Summary,
    programs: &'a [Entry],
}

impl Scan {
    pub fn run(self) -> Result<ExitCode, Refusal> {
        let paths: Result<Vec<_>, _> = self.paths.iter().map(|root| files::walk(root)).collect();
        let paths = paths?.concat();
        if let Some(folder) = &self.gallery {
            prepare_gallery(folder)?;
        }
        let (json, gallery, seconds) = (self.json, self.gallery.clone(), self.seconds);
        let jobs = self.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let mut entries = crew::run(paths, jobs, seconds, move |index, path, log| {
            self.scan_file(index, path, log);
        });
        scan::mark_duplicates(&mut entries);
        let summary = Summary::of(&entries);
        if json {
            console::print_json(&Report { summary, programs: &entries })?;
        } else if entries.is_empty() {
            console::say("No program was found.");
        } else {
            let rows: String = entries.iter().map(|entry| format!("{entry}\n")).collect();
            console::print(&format!("{rows}\n{summary}"))?;
        }
        if let Some(folder) = gallery {
            let page = folder.join(GALLERY_PAGE);
            files::write(&page, scan::gallery(&entries).as_bytes())?;
            console::say(&format!("The gallery is {}", page.display()));
        }
        Ok(ExitCode::SUCCESS)
    }

    fn scan_file(&self, index: usize, path: &Path, log: &Log) {
        let file = match files::read(path) {
            Ok(file) => file,
            Err(cause) if cause.code == code::LIMIT => return,
            Err(cause) => return log.add(Entry::unreadable(&path.display().to_string(), &cause)),
        };
        let programs = scan::programs(&file, self.machine, &|| files::neighbours(path));
        for (number, program) in programs.into_iter().enumerate() {
            match program {
                Err(entry) => log.add(entry),
                Ok(opened) => log.guard(Entry::lost(&opened), || {
                    let disk = Overlay::new(Folder::new(files::folder_of(path)));
                    let (mut entry, machine) = scan::survey(&opened, Box::new(disk), self.seconds);
                    if let Some((folder, machine)) = self.gallery.as_ref().zip(machine) {
                        let name = format!("{index:05}-{number}.png");
                        let camera = typein_capture::Camera::new(typein_raster::paint);
                        let png = typein_capture::png(
                            &camera,
                            &camera.frame_cartridge(&*machine, &View::default()),
                        );
                        match fs::write(folder.join(&name), png) {
                            Ok(()) => entry.picture = Some(name),
                            Err(cause) => {
                                console::say(&format!("warning: cannot write {name}: {cause}"))
                            }
                        }
                    }
                    log.add(entry);
                }),
            }
        }
    }
}

/// Only an empty folder or an earlier gallery is written to.
fn prepare_gallery(folder: &Path) -> Result<(), Diagnostic> {
    let failed = |cause| files::about(folder, format!("cannot write there: {cause}"));
    fs::create_dir_all(folder).map_err(failed)?;
    let page = folder.join(GALLERY_PAGE);
    let is_empty = fs::read_dir(folder).map_err(failed)?.next().is_none();
    if !is_empty && !fs::read_to_string(&page).is_ok_and(|page| scan::is_gallery(&page)) {
        let error = files::about(folder, "this folder holds files that are no gallery");
        return Err(error.help("name a new or an empty one"));
    }
    // At once, so that a scan that is interrupted leaves a folder that the next may use.
    files::write(&page, scan::gallery(&[]).as_bytes())
}
