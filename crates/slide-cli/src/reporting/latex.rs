//! Text for LaTeX with no package, and how wide it is there.

use crate::system::console::plain;

/// The text width of the class `article`.
pub(super) const PAGE_POINTS: f64 = 345.0;
/// A wider name or heading is broken into lines.
pub(super) const CELL_POINTS: f64 = 135.0;

/// What a character takes at most.
const CHARACTER_POINTS: f64 = 5.6;
const WIDE_CHARACTER_POINTS: f64 = 10.3;

/// The letters from α to ω, in the order of Unicode.
const GREEK: &str = "\\alpha \\beta \\gamma \\delta \\varepsilon \\zeta \\eta \\theta \\iota \\kappa \
    \\lambda \\mu \\nu \\xi o \\pi \\rho \\varsigma \\sigma \\tau \\upsilon \\varphi \\chi \\psi \\omega";
/// The other characters beyond ASCII that the default fonts have.
const ACCENTED: &str = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ–";

pub(super) fn points(text: &str) -> f64 {
    printable(text).chars().map(width).sum()
}

/// `text`, in a box of several lines if it is wider than `most_points`.
pub(super) fn within(most_points: f64, text: &str) -> String {
    if points(text) <= most_points {
        return printable(text).chars().map(escaped).collect();
    }
    let (mut lines, mut word_points) = (String::new(), 0.0);
    for character in printable(text).chars() {
        lines += &escaped(character);
        word_points += width(character);
        if character == ' ' {
            word_points = 0.0;
        } else if ":=".contains(character)
            || word_points > most_points - 3.0 * WIDE_CHARACTER_POINTS
        {
            lines += "\\allowbreak{}";
            word_points = 0.0;
        }
    }
    format!("\\parbox[t]{{{most_points}pt}}{{\\raggedright {lines}\\strut}}")
}

/// A character that the default fonts lack is given by its code point.
fn printable(text: &str) -> String {
    let spelt = |it: char| match it {
        ' '..='~' | 'α'..='ω' | '×' | 'µ' => it.into(),
        _ if ACCENTED.contains(it) => it.into(),
        _ => format!("[U+{:04X}]", u32::from(it)),
    };
    plain(text).chars().map(spelt).collect()
}

fn width(character: char) -> f64 {
    match character {
        _ if "ijlftr.,:- []".contains(character) => CHARACTER_POINTS * 0.7,
        'm' | 'w' => WIDE_CHARACTER_POINTS,
        'a'..='z' | '0'..='9' | 'µ' => CHARACTER_POINTS,
        _ => WIDE_CHARACTER_POINTS,
    }
}

fn escaped(character: char) -> String {
    match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '[' | ']' | '*' => format!("{{{character}}}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '<' | '>' | '|' => format!("${character}$"),
        '×' => "$\\times$".into(),
        'µ' => "$\\mu$".into(),
        '–' => "--".into(),
        _ => match ('α'..='ω').zip(GREEK.split(' ')).find(|&(letter, _)| letter == character) {
            Some((_, name)) => format!("${name}$"),
            None => character.into(),
        },
    }
}
