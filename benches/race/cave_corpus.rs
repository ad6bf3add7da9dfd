//! The corpus of caves: how many maps are answered in time, and what their proofs and cores cost.

use std::time::Duration;

use gridwit::Limits;
use gridwit::cave::{Cave, Method, Proof, Verification};

use crate::cave::{TIME_LIMIT, answer};
use crate::harness::{Timed, corpus_file, is_wanted, one_thread, report, time_once};

/// Cores are meant for maps that a person looks at.
const GROUPS_WITH_CORES: [&str; 2] = ["classroom", "dense"];

/// Each map is solved once for each method that is left out, so it gets less time than usual.
const TIME_LIMIT_WITHOUT_A_METHOD: Duration = Duration::from_secs(2);

/// A shorter time says more about the clock than about a method.
const LEAST_SECONDS_COMPARED: f64 = 0.001;

struct CorpusMap {
    /// The folder that it lies in.
    group: String,
    path: String,
    cave: Cave,
    /// `?` if none is listed.
    known_answer: String,
}

fn read_corpus() -> Vec<CorpusMap> {
    let mut maps = Vec::new();
    for line in corpus_file("cave/answers.tsv").lines().skip(1) {
        let (path, known_answer) = line.split_once('\t').unwrap();
        let (group, _) = path.split_once('/').unwrap();
        maps.push(CorpusMap {
            group: group.into(),
            path: path.into(),
            cave: corpus_file(&format!("cave/{path}")).parse().unwrap(),
            known_answer: known_answer.into(),
        });
    }
    maps.sort_by(|one, other| one.path.cmp(&other.path));
    maps
}

pub fn run() {
    let limits = Limits::default().threads(2).time(TIME_LIMIT);
    let corpus = read_corpus();
    for maps in corpus.chunk_by(|one, other| one.group == other.group) {
        let group = maps[0].group.as_str();
        let name = format!("cave corpus {group}");
        if !is_wanted(&name) {
            continue;
        }
        let answered = solve_all(&name, maps, &limits);
        check_proofs(&format!("{name}, checking proofs"), &answered, &limits);
        if GROUPS_WITH_CORES.contains(&group) {
            find_cores(&format!("{name}, cores"), maps, &limits);
        }
    }
    // This takes minutes, so it runs only when it is asked for by name.
    if std::env::args().any(|word| word == "without") {
        time_without_each_method(&corpus);
    }
}

fn solve_by(map: &CorpusMap, methods: &[Method]) -> Timed<String> {
    let limits = one_thread().time(TIME_LIMIT_WITHOUT_A_METHOD);
    time_once(|| answer(&map.cave.solve_by(methods, &limits)))
}

/// What each method is worth, on the maps that are answered with all: how many are lost without it,
/// how much longer they take on the geometric mean, and which suffers the most.
fn time_without_each_method(corpus: &[CorpusMap]) {
    let mut answered = Vec::new();
    for map in corpus {
        let with_all = solve_by(map, &Method::ALL);
        if with_all.result != "?" {
            answered.push((map, with_all));
        }
    }
    for left_out in Method::ALL {
        let mut methods = Method::ALL.to_vec();
        methods.retain(|&method| method != left_out);
        let mut seconds = 0.0;
        let mut lost = 0;
        let mut ratios = Vec::new();
        for (map, with_all) in &answered {
            let without = solve_by(map, &methods);
            seconds += without.seconds;
            if without.result == "?" {
                lost += 1;
            } else {
                assert_eq!(without.result, with_all.result, "{}", map.path);
            }
            let ratio = without.seconds.max(LEAST_SECONDS_COMPARED)
                / with_all.seconds.max(LEAST_SECONDS_COMPARED);
            ratios.push((ratio, map.path.as_str()));
        }
        let log_sum: f64 = ratios.iter().map(|(ratio, _)| ratio.ln()).sum();
        let mean = (log_sum / ratios.len() as f64).exp();
        let (worst, path) = ratios
            .into_iter()
            .max_by(|one, other| one.0.total_cmp(&other.0))
            .unwrap();
        let count = answered.len();
        let details =
            format!("{lost} of {count} lost, {mean:.2} times as long, {worst:.1} on {path}");
        report(&format!("cave without {left_out:?}"), seconds, &details);
    }
}

/// Reports the slowest answer, and returns the maps that were answered.
fn solve_all<'a>(name: &str, maps: &'a [CorpusMap], limits: &Limits) -> Vec<&'a CorpusMap> {
    let mut answered = Vec::new();
    let mut slowest = 0.0_f64;
    for map in maps {
        let attempt = time_once(|| answer(&map.cave.solve(limits)));
        if attempt.result == "?" {
            continue;
        }
        if map.known_answer != "?" {
            assert_eq!(attempt.result, map.known_answer, "{}", map.path);
        }
        answered.push(map);
        slowest = slowest.max(attempt.seconds);
    }
    let details = format!("at most, for {} answered of {}", answered.len(), maps.len());
    report(name, slowest, &details);
    answered
}

/// Reports the longest time to read and check a proof file, and the largest such file.
fn check_proofs(name: &str, maps: &[&CorpusMap], limits: &Limits) {
    let mut slowest = 0.0_f64;
    let mut largest = 0;
    for map in maps {
        let (_, proof) = map.cave.prove(limits);
        let mut file = Vec::new();
        proof.write(&mut file).unwrap();
        let check = time_once(|| {
            let proof = Proof::read(file.as_slice(), limits).unwrap().unwrap();
            map.cave.verify(&proof, limits)
        });
        assert!(
            matches!(check.result, Verification::Confirmed { .. }),
            "{}",
            map.path
        );
        slowest = slowest.max(check.seconds);
        largest = largest.max(file.len());
    }
    report(
        name,
        slowest,
        &format!("at most, for files of up to {} kB", largest.div_ceil(1000)),
    );
}

fn find_cores(name: &str, maps: &[CorpusMap], limits: &Limits) {
    let mut slowest = 0.0_f64;
    for map in maps {
        let search = time_once(|| map.cave.solve_with_core(limits));
        slowest = slowest.max(search.seconds);
    }
    report(name, slowest, "at most");
}
