//! How well OCR has read a passage, judged by the shapes of its words so that no dictionary is needed.

/// The score from which a passage is worth a reader's time.
pub const LEGIBLE: f32 = 0.85;

/// The share of a passage's words that could be words, numbers or punctuation.
pub fn legibility(passage: &str) -> f32 {
    let (good, all) = passage
        .split_whitespace()
        .fold((0, 0), |(good, all), word| (good + u32::from(is_plausible(word)), all + 1));
    good as f32 / all.max(1) as f32
}

fn is_plausible(word: &str) -> bool {
    let is_punctuation = |c: char| ",.;:!?()[]\"'‘’“”-–—&$£%".contains(c);
    let core = word.trim_matches(is_punctuation);
    if core.is_empty() {
        // Text that came tokenised has its punctuation apart.
        return word.chars().count() <= 3;
    }
    if word.chars().count() - core.chars().count() > 3 {
        return false;
    }
    core.split(['-', '—', '\'', '’', '.', '/']).enumerate().all(|(index, part)| {
        // What follows an apostrophe or a stop may be a single letter.
        is_number(part)
            || is_word(part, index > 0 || word.len() > core.len() || core.len() > part.len())
    })
}

fn is_number(part: &str) -> bool {
    let unit = part.trim_start_matches(|c: char| c.is_numeric() || matches!(c, ',' | ':'));
    unit.len() < part.len() && matches!(unit, "" | "st" | "nd" | "rd" | "th" | "d" | "s" | "c")
}

fn is_word(part: &str, may_be_short: bool) -> bool {
    if !part.is_ascii() {
        return part.chars().filter(|c| c.is_alphabetic()).count() * 2 >= part.chars().count();
    }
    let bytes = part.as_bytes();
    if !bytes.iter().all(u8::is_ascii_alphabetic) {
        return false;
    }
    let stem =
        part.strip_prefix("Mc").or_else(|| part.strip_prefix("Mac")).unwrap_or(part).as_bytes();
    let cased =
        stem.iter().skip(1).all(u8::is_ascii_lowercase) || stem.iter().all(u8::is_ascii_uppercase);
    let is_vowel = |c: &u8| b"aeiouy".contains(&c.to_ascii_lowercase());
    match bytes.len() {
        ..=1 => may_be_short || matches!(part, "a" | "A" | "I"),
        2..=3 => {
            cased
                && (bytes.iter().any(is_vowel)
                    || may_be_short
                    || matches!(part, "Mr" | "Mrs" | "Dr" | "St"))
        }
        length => {
            let tripled =
                bytes.windows(3).any(|three| three[0] == three[1] && three[1] == three[2]);
            let pronounceable =
                bytes.iter().any(is_vowel) && bytes.split(is_vowel).all(|run| run.len() <= 4);
            cased && pronounceable && !tripled && length <= 20
        }
    }
}
