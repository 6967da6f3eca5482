//! Keeps other sites' pages out, even those whose name has been made to point at this machine.

use super::Request;
use crate::failure::{Fallible, Status};

const LOOPBACK_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

pub fn check(request: &Request) -> Fallible<()> {
    let host = request.header("host").unwrap_or_default();
    // Any port will do, since a tunnel may have changed it.
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    if !LOOPBACK_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known)) {
        return Err(Status::Forbidden.because("the studio answers only at 127.0.0.1 and localhost"));
    }
    let is_foreign = request.header("origin").is_some_and(|own| !own.eq_ignore_ascii_case(&format!("http://{host}")));
    // A picture or a script on another site's page is fetched with no Origin. A link from there may open the page.
    let is_embedded = matches!(request.header("sec-fetch-site"), Some("cross-site" | "same-site"))
        && request.header("sec-fetch-dest") != Some("document");
    if is_foreign || is_embedded {
        return Err(Status::Forbidden.because("the studio answers only its own page"));
    }
    Ok(())
}
