//! A page's modules as one script, since a page opened from disk may not import files.

use serde::Serialize;

/// The code that draws a page's boards, and the data that it reads from the element `#report`.
pub struct Script {
    pub code: String,
    pub data: String,
}

impl Script {
    /// The modules come after the board's own.
    pub fn new(modules: &[&str], data: &impl Serialize) -> Script {
        Script {
            code: Script::join(&[&crate::board::MODULES.map(|file| file.1), modules].concat()),
            // So that no name can close the element that holds it.
            data: serde_json::json!(data).to_string().replace('<', "\\u003c"),
        }
    }

    /// Gives each module a scope of its own, from which only its exports escape. Each must come after those that it
    /// imports, import on single lines, and export by declarations.
    pub fn join(modules: &[&str]) -> String {
        let scoped = |module: &&str| {
            let (mut body, mut names) = (String::new(), Vec::new());
            for line in module.lines().filter(|line| !line.starts_with("import ")) {
                let declared = line.strip_prefix("export ");
                let words =
                    declared.unwrap_or_default().split(|letter: char| !letter.is_alphanumeric() && letter != '_');
                names.extend(words.filter(|&word| word != "async").nth(1));
                body.extend([declared.unwrap_or(line), "\n"]);
            }
            format!("const {{ {0} }} = (() => {{\n{body}return {{ {0} }};\n}})();\n", names.join(", "))
        };
        modules.iter().map(scoped).collect()
    }
}
