//! The README, and every file that it leads to, as web pages.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::Context;
use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, html};

const HEAD: &str = r#"<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Squad: the manual</title><link rel="icon" href="data:,">
<style>:root{color-scheme:light dark}body{max-width:52rem;margin:auto;padding:1rem;font:16px/1.5 system-ui,sans-serif}img{max-width:100%}
pre,table{display:block;overflow-x:auto}td,th{padding:.3rem .6rem;text-align:left;vertical-align:top;border-bottom:1px solid #8884}</style><main>
"#;

/// Writes them under `folder`, at the paths that they have in the workspace.
pub fn write(folder: &Path) -> anyhow::Result<()> {
    let (mut due, mut done) = (vec![PathBuf::from("README.md")], BTreeSet::new());
    while let Some(source) = due.pop() {
        if !done.insert(
            source.canonicalize().with_context(|| format!("the manual links to {}", source.display()))?,
        ) {
            continue;
        }
        let output = folder.join(&source);
        fs::create_dir_all(output.parent().unwrap_or(folder))?;
        if source.extension().is_some_and(|it| it == "md") {
            let page = to_html(&fs::read_to_string(&source)?, |link| due.push(source.with_file_name(link)));
            fs::write(output.with_extension("html"), page)?;
        } else {
            fs::copy(&source, output)?;
        }
    }
    Ok(())
}

/// `follow` is given each file that the text links to.
fn to_html(markdown: &str, mut follow: impl FnMut(&str)) -> String {
    let events =
        Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter().map(|(mut event, place)| {
            match &mut event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. })
                    if !dest_url.contains(':') =>
                {
                    dest_url
                        .split('#')
                        .next()
                        .filter(|file| !file.is_empty())
                        .into_iter()
                        .for_each(&mut follow);
                    *dest_url = dest_url.replace(".md", ".html").into();
                }
                Event::Start(Tag::Heading { id, .. }) => *id = Some(anchor(&markdown[place])),
                _ => {}
            }
            event
        });
    let mut page = HEAD.to_owned();
    html::push_html(&mut page, events);
    page
}

/// What a link calls a heading.
fn anchor(heading: &str) -> CowStr<'static> {
    let words = heading.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
    words.trim().to_lowercase().replace(' ', "-").into()
}
