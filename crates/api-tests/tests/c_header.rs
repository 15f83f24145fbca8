//! Every declaration of a released C header is still in today's, word for word.

const RELEASES: [&str; 2] =
    [include_str!("../release-1/tilehit.h"), include_str!("../release-2/tilehit.h")];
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
fn every_release_is_all_there() {
    let today = declarations(TODAY);
    for released in RELEASES.map(declarations) {
        let count = |part: &str| released.iter().filter(|text| text.contains(part)).count();
        assert!(count("#define") > 30 && count("typedef struct") > 10 && count(");") > 30);
        for declaration in &released {
            assert!(today.contains(declaration), "changed or gone: {declaration}");
        }
    }
}
