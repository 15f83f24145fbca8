//! Every declaration of the newest released C header is still in today's, word for word.
//!
//! Each release's header holds all of the one before it, so the newest stands for them all.

const RELEASED: &str = include_str!("../release-2/tilehit.h");
const TODAY: &str = include_str!("../../c/include/tilehit.h");

/// Each constant, type and function of a header, on one line and without its comments.
fn declarations(header: &str) -> Vec<String> {
    let (_, body) = header.split_once("#include <stdint.h>").unwrap();
    let (mut declarations, mut words) = (Vec::new(), Vec::new());
    for line in body.lines().filter(|line| !line.trim().starts_with("//")) {
        words.extend(line.split_whitespace());
        if line.is_empty() && !words.is_empty() {
            declarations.push(std::mem::take(&mut words).join(" "));
        }
    }
    declarations
}

#[test]
fn the_released_header_is_all_there() {
    let today = declarations(TODAY);
    let released = declarations(RELEASED);
    let count = |part: &str| released.iter().filter(|text| text.contains(part)).count();
    assert!(count("#define") > 30 && count("typedef struct") > 10 && count(");") > 30);
    for declaration in &released {
        assert!(today.contains(declaration), "changed or gone: {declaration}");
    }
}
