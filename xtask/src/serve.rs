//! Serves the site's one flat folder to this computer alone.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::Path;

use anyhow::anyhow;
use tiny_http::{Header, Response, Server};

pub fn serve(folder: &Path, port: u16) -> anyhow::Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        anyhow!("cannot serve on port {port}; choose another with --port: {cause}")
    })?;
    println!("Serving http://{}/ until Ctrl-C", server.server_addr());
    for request in server.incoming_requests() {
        let found = file_name(request.url()).and_then(|name| {
            let kind = mime_guess::from_path(name).first_or_octet_stream();
            let header = |name: &str, value: &str| Header::from_bytes(name, value).ok();
            let response = Response::from_file(File::open(folder.join(name)).ok()?);
            let response = response.with_header(header("Content-Type", kind.as_ref())?);
            Some(response.with_header(header("Cache-Control", "no-cache")?).boxed())
        });
        // A browser that hangs up early is no concern of the next request.
        let _ = request.respond(found.unwrap_or_else(|| Response::empty(404).boxed()));
    }
    Ok(())
}

/// The file that an address asks for, if it names one in the folder itself.
fn file_name(url: &str) -> Option<&str> {
    let name = url.strip_prefix('/')?.split('?').next()?;
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    let name = if name.is_empty() { "index.html" } else { name };
    (name.chars().all(is_plain) && !name.starts_with('.')).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_within_the_folder_are_served() {
        assert_eq!(file_name("/"), Some("index.html"));
        assert_eq!(file_name("/main.js?v=2"), Some("main.js"));
        for path in ["/../Cargo.toml", "/..", "//a", "/a\\b", "/%2e%2e"] {
            assert_eq!(file_name(path), None, "{path}");
        }
    }
}
