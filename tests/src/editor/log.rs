//! The log in the settings folder, and the Help menu's way to it.

use super::driver::Driver;
use crate::support::{Folder, adapter};

fn log_text(folder: &Folder) -> String {
    std::fs::read_to_string(folder.join("settings/koma.log")).unwrap()
}

#[test]
fn the_log_has_the_version_and_every_refusal_and_help_opens_it() {
    let folder = Folder::new();
    let mut driver = Driver::start(&folder, None);
    let start = format!("Koma {} on {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    assert!(log_text(&folder).contains(&start));

    std::fs::write(folder.join("damaged.vrm"), "not a model").unwrap();
    driver.drop_files(&[folder.join("damaged.vrm")]);
    assert!(driver.shows("The file could not be imported"));
    driver.click("OK");
    let log = log_text(&folder);
    assert!(log.lines().any(|entry| entry.contains("ERROR") && entry.contains("damaged.vrm")), "{log}");

    driver.click("Help");
    driver.click("Open the log");
    assert_eq!(*driver.opened_files.lock().unwrap(), [folder.join("settings").join("koma.log")]);
}

#[test]
fn the_log_names_the_adapter_once() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    Driver::on_sample(&folder).picture();
    assert_eq!(log_text(&folder).matches("pictures are drawn by").count(), 1);
}

#[test]
fn help_opens_the_log_in_japanese_too() {
    let folder = Folder::new();
    std::fs::write(folder.join("locale"), "ja-JP").unwrap();
    let mut driver = Driver::start(&folder, None);
    driver.click("ヘルプ");
    driver.click("ログを開く");
    assert_eq!(driver.opened_files.lock().unwrap().len(), 1);
}
