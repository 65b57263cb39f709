//! Files as other programs print them and as people type them.

use predicates::Predicate;
use predicates::str::is_match;

use crate::queens;

/// The exit status, standard output and standard error.
fn run(arguments: &str, text: &str) -> (i32, String, String) {
    let output = queens(arguments).write_stdin(text).output().unwrap();
    let [out, error] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, error)
}

/// Each case is `$ ARGUMENTS => STATUS WORDS` and then the input. The words are a line that is
/// printed, or for status 2 a part of the error. It runs them all, so that one run shows all that broke.
fn assert_cases(file: &str) {
    let failure = |case: &str| {
        let (head, text) = case.split_once('\n').unwrap();
        let (arguments, wanted) = head.split_once(" => ").unwrap();
        let (status, words) = wanted.split_once(' ').unwrap();
        let (code, out, error) = run(arguments, &text.replace("<TAB>", "\t"));
        let is_said = if code == 2 {
            error.contains(words)
        } else {
            out.lines().chain(error.lines()).any(|line| line == words)
        };
        (code.to_string() != status || !is_said)
            .then(|| format!("$ {case}\n-> {code} {out}{error}"))
    };
    let failures = Vec::from_iter(file["$ ".len()..].split("\n$ ").filter_map(failure));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn what_programs_print_is_read() {
    assert_cases(include_str!("texts/programs.txt"));
}

#[test]
fn what_people_type_is_read_or_refused() {
    assert_cases(include_str!("texts/typed.txt"));
}

#[test]
fn what_the_first_release_misread_is_read_or_refused() {
    #[derive(serde::Deserialize)]
    struct Case {
        name: String,
        run: String,
        text: String,
        exit: i32,
        says: String,
        #[serde(default)]
        may_refuse: bool,
    }
    for line in include_str!("texts/samples.jsonl").lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        let (code, out, error) = run(&case.run, &case.text);
        let is_read =
            code == case.exit && is_match(format!("(?m){}", case.says)).unwrap().eval(&out);
        let is_refused = case.may_refuse && code == 2 && !error.is_empty();
        assert!(is_read || is_refused, "{}: {code} {out}{error}", case.name);
    }
}
