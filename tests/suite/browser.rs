//! Runs `tests/browser` in headless Chromium, where that is installed.

use std::process::Command;

use crate::support::{BINARY, available, has_program, project};

#[test]
fn in_a_real_browser() {
    let chromium = std::env::var("CHROMIUM").unwrap_or("chromium".into());
    let is_ready = has_program(&chromium) && has_program("node") && project("node_modules/playwright-core").is_dir();
    if available(is_ready, "the browser tests, which need Chromium, Node.js and `npm install`") {
        let output = Command::new("node")
            .args(["--test", "tests/browser/screen.test.js"])
            .env("JUMPTAPE", BINARY)
            .current_dir(project(""))
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}{}",
            String::from_utf8_lossy(&output.stdout),
            String::from_utf8_lossy(&output.stderr)
        );
    }
}
