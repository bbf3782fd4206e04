"""The matcher and the columns of `lexical` for one pair, word by word. The arrays must give what this gives."""

import math
from itertools import product
from types import SimpleNamespace

import numpy as np
from rapidfuzz.distance import Indel

from clte.classifier.signals import negation
from clte.language.analysis import CONTENT_TAGS, TAG_NUMBERS, WORD_CLASSES, negates
from clte.language.locales import locale
from clte.language.values.quantities import quantities
from clte.language.words.negation import denies
from clte.language.words.tagger import has_tagger
from clte.language.words.tokens import is_acronym
from clte.matcher.values import match_values
from clte.matcher.word_table import KINDS

F = np.float32


def is_of_one_class(a, b):
    return WORD_CLASSES[a.tag] & WORD_CLASSES[b.tag] > 0


def links(first, second, lexicon):
    found = []
    for (key, ours), (other, theirs) in product(first.lookups.items(), second.lookups.items()):
        if score := lexicon.translations(key).get(other):
            count = max(len(ours), len(theirs))
            thinned = [(ours[n * len(ours) // count], theirs[n * len(theirs) // count]) for n in range(count)]
            for a, b in product(ours, theirs) if len(ours) * len(theirs) <= 100 else thinned:
                is_phrase = len(a.words + b.words) > 2
                if score >= 0.3 or is_phrase or is_of_one_class(first.tokens[a.words[0]], second.tokens[b.words[0]]):
                    found.append(((a, b), (key, other), score))
    return sorted(found, key=lambda link: (-link[2], link[1]))


def all_quantities(passage):
    words = [sum(token.is_word for token in passage.everything[:n]) for n in range(len(passage.everything) + 1)]
    found = quantities(passage.text, passage.everything, passage.lang)
    return [one._replace(first=words[one.first], last=words[one.last + 1] - 1) for one in found]


def acronyms(passage):
    is_shouted = len(passage.tokens) > 1 and all(token.text.isupper() for token in passage.tokens)
    return [is_acronym(token.text) and not is_shouted for token in passage.tokens]


def cognate(tokens, words, is_acronym):
    def trust(token, word):
        return 1 if len(word.spelling) > 4 else 0.9 if token.is_name or not word.confidence else 0.15 * len(token.key)

    alike = F(Indel.normalized_similarity(words[0].spelling, words[1].spelling, score_cutoff=0.55))
    found = 0 if is_acronym and alike < 1 else np.clip((alike - 0.5) / 0.4, 0, 1) * min(map(trust, tokens, words))
    if all(word.is_latin for word in words) or not all(t.is_name or w.confidence < 0.1 for t, w in zip(tokens, words)):
        return found
    sounds = [word.consonants for word in words]
    alike = F(Indel.normalized_similarity(*sounds, score_cutoff=0.74))
    return max(found, alike * alike * [0, 0, 0.45, 0.75, 0.9][min(4, *map(len, sounds))])


def other_form(token, word, is_short, other):
    """The words of `other` that are an acronym spelled out, or one name in two words."""
    run = []
    for at, (one, is_too) in enumerate(zip(other.tokens, acronyms(other))):
        if (
            not is_short
            and token.is_name
            and len(word.spelling) >= 6
            and at
            and not other.tokens[at - 1].text[0].islower()
        ):
            joined = [a.spelling + b.spelling for a, b in zip(other.words, other.words[1:])]
            if Indel.normalized_similarity(word.spelling, joined[at - 1], score_cutoff=0.8):
                last = max(
                    n for n, j in enumerate(joined) if j == joined[at - 1] and not other.tokens[n].text[0].islower()
                )
                return [last, last + 1]
        if one.text[0].isupper() and one.tag != "DET" and not is_too:
            run = [*run[-5:], at] if run and at - run[-1] <= 3 else [at]
            for first in range(len(run) - 1) if is_short else ():
                if sorted(other.tokens[n].key[0] for n in run[first:]) == sorted(token.key):
                    return list(range(run[first], at + 1))
        elif one.tag not in ("ADP", "DET", "CCONJ"):
            run = []
    return []


def table(passages, found_links, counted, values):
    """The strengths by kind, and each side's groups."""
    (first, second), short = passages, [acronyms(one) for one in passages]
    cosines, groups, parts = first.meanings @ second.meanings.T, ({}, {}), ({}, {})
    by_kind = np.zeros((4, *cosines.shape), F)
    for i, j in np.ndindex(cosines.shape):
        tokens = first.tokens[i], second.tokens[j]
        by_kind[1, i, j] = cognate(tokens, (first.words[i], second.words[j]), short[0][i] or short[1][j])
        if is_of_one_class(*tokens) and not (short[0][i] and short[1][j]):
            by_kind[2, i, j] = min(max((cosines[i, j] - 0.25) * 1.8, 0), 0.8)
    for lookups, _, score in reversed(found_links):
        strength = 0.45 + (1 - 0.45) * min(1, score / 0.5) if score > 0.05 else 0.4
        if all(lookup.part is None and len(lookup.words) == 1 for lookup in lookups):
            by_kind[0, lookups[0].words[0], lookups[1].words[0]] = strength
            continue
        for side, own in enumerate(lookups if score > 0.05 else ()):
            at, other = own.words[0], lookups[1 - side].words[0]
            if own.part is None:
                groups[side].update(dict.fromkeys(own.words, (strength, other)))
            else:
                parts[side].setdefault(at, {})[own.part] = strength
                share = sum(parts[side][at].values()) / len(passages[side].words[at].parts)
                groups[side][at] = max(groups[side].get(at, (0, 0)), (share, other))
    by_kind[:, [one.first for one in counted[0] if one.kind == "digits"]] = 0
    by_kind[:, :, [one.first for one in counted[1] if one.kind == "digits"]] = 0
    for a, b in product(*([one for one in side if one.kind != "weak"] for side in counted)):
        by_kind[:, a.first : a.last + 1, b.first : b.last + 1] = 0
    for pair in values.pairs:
        by_kind[3, pair[0].first, pair[1].first] = 1
        for side, (own, other) in enumerate((pair, pair[::-1])):
            ours, theirs = passages[side].tokens, passages[1 - side].tokens
            beside = theirs[other.first - 1 : other.first] + theirs[other.last + 1 : other.last + 2]
            is_bare = other.first > 0 and not any(token.tag in CONTENT_TAGS for token in beside)
            has_hour = any(one.key in locale(passages[side].lang).hours for one in ours[own.last + 1 : own.last + 2])
            groups[side].update(
                dict.fromkeys(range(own.first, own.last + 1 + (has_hour and is_bare)), (1, other.first))
            )
    for side, own in enumerate(passages):
        for at in np.flatnonzero(by_kind.max(axis=(0, 2 - side)) < 0.8):
            if words := other_form(own.tokens[at], own.words[at], short[side][at], passages[1 - side]):
                groups[side][at] = 0.9, words[0]
                groups[1 - side].update(dict.fromkeys(words, (0.9, at)))
    return by_kind, groups, cosines


def couples(strength):
    (n, m), merits, found = strength.shape, {}, []
    for i, j in np.argwhere(strength >= 0.15).tolist():
        merits[i, j] = strength[i, j] - 0.1 * abs(F(i / n) - F(j / m))
        for a, b in ((i - 1, j - 1), (i + 1, j + 1)):
            merits[i, j] += 0.1 * strength[a, b] if 0 <= a < n and 0 <= b < m else 0
    for _ in range(3):
        best = {}
        for cell in sorted(merits, key=lambda cell: -merits[cell]):
            best.setdefault((0, cell[0]), cell)
            best.setdefault((1, cell[1]), cell)
        found += [cell for cell in merits if best[0, cell[0]] == best[1, cell[1]] == cell]
        merits = {cell: one for cell, one in merits.items() if all(cell[0] != i and cell[1] != j for i, j in found)}
    return found


def profile(passage, by_kind, groups, cosines, paired, missing):
    own = SimpleNamespace(passage=passage, tokens=passage.tokens, cosines=cosines, missing=missing)
    own.partner, own.strength = [-1] * len(cosines), np.zeros(len(cosines), F)
    own.best = np.concatenate([by_kind.max(axis=2), np.zeros((1, len(cosines)), F)])
    for at, other in paired:
        own.partner[at], own.strength[at] = other, by_kind[:, at, other].max()
    for at, (share, other) in groups.items():
        own.best[4, at] = share
        if share > own.strength[at]:
            own.partner[at], own.strength[at] = other, share
    own.content = np.array([token.tag in CONTENT_TAGS for token in own.tokens])
    own.names = np.array([token.is_name for token in own.tokens])
    own.negations = [negates(token, passage.lang) or denies(token, passage.lang, passage.pack) for token in own.tokens]
    own.weight = F([(min(F(w.weight), F(8)) + 1) * (1 if c else 0.25) / 5 for w, c in zip(passage.words, own.content)])
    own.lost, own.is_anchor = own.weight * (1 - own.strength), own.content & (own.strength >= 0.5)
    own.run = own.is_anchor.cumsum()
    own.run_lost = [own.lost[(own.run == run) & ~own.is_anchor].sum(dtype=float) for run in range(own.run[-1] + 1)]
    marks = [token.start for token in passage.everything if token.key in set(",;:().!?–—、。،؛؟।։۔")]
    own.clause = np.array([sum(mark < token.start for mark in marks) for token in own.tokens])
    known = [1 if token.is_name else min(1, word.confidence / 0.5) for token, word in zip(own.tokens, passage.words)]
    own.known, own.remainder = (
        own.weight @ np.array(known, float) / float(own.weight.sum()),
        own.lost @ passage.meanings,
    )
    own.length = len(passage.text) / passage.pack.length_ratio
    return own


def profiles(passages, lexicon):
    counted = [all_quantities(one) for one in passages]
    values = match_values(*counted)
    by_kind, groups, cosines = table(passages, links(*passages, lexicon), counted, values)
    paired = couples(by_kind.max(axis=0))
    return (
        profile(passages[0], by_kind, groups[0], cosines, paired, values.missing[0]),
        profile(
            passages[1], by_kind.swapaxes(1, 2), groups[1], cosines.T, [c[::-1] for c in paired], values.missing[1]
        ),
    )


def word_columns(own, other, at):
    token, word, run, size = own.tokens[at], own.passage.words[at], own.run[at], len(own.tokens)
    missing = [1 + (one.kind == "digits") for one in own.missing if one.first <= at <= one.last]
    found = {"tag": TAG_NUMBERS[token.tag], "is_name": token.is_name, "negates": own.negations[at]}
    found |= {
        "is_content": own.content[at],
        "idf": word.weight,
        "confidence": word.confidence,
        "parts": len(word.parts),
    }
    found |= {f"best_{kind}": best[at] for kind, best in zip(KINDS, own.best)}
    found |= {"strength": own.strength[at], "lost": own.lost[at], "value_missing": missing[-1] if missing else 0}
    totals = [F([0, *values]).cumsum() for values in (own.lost, own.weight)]
    for reach in (1, 2, 5):
        for name, (a, b) in {"left": (max(0, at - reach), at), "right": (at + 1, min(size, at + 1 + reach))}.items():
            found[f"lost_{name}_{reach}"] = (totals[0][b] - totals[0][a] + 0.02) / (totals[1][b] - totals[1][a] + 0.04)
    clause, weight = (values[own.clause == own.clause[at]].sum(dtype=float) for values in (own.lost, own.weight))
    found |= {"clause_lost": clause, "clause_lost_share": clause / weight, "run_lost": own.run_lost[run]}
    found |= {"run_content_words": own.content[own.run == run].sum() - (run > 0), "run_words": (own.run == run).sum()}
    ends = [0, *(other.run[own.partner[n]] for n in np.flatnonzero(own.is_anchor)), len(other.run_lost)]
    (left, right), lost = ends[run : run + 2], [*other.run_lost, 0]
    found |= {"facing_most": (facing := max(lost[left], lost[right - 1])), "jump": min(abs(right - left - 1), 6)}
    found |= {"beside_facing": max(lost[left - 1], lost[right]), "facing_least": min(lost[left], lost[right - 1])}
    found |= {"run_lost_over_facing": own.run_lost[run] - facing, "nearest": own.cosines[at].max()}
    found["nearest_free"] = (own.cosines[at] * (other.content & ~other.is_anchor)).max()
    found["near_remainder"] = own.passage.meanings[at] @ other.remainder / (np.linalg.norm(other.remainder) + 0.5)
    for name, one in {"own": own, "other": other}.items():
        found |= {f"{name}_lost_share": one.lost.sum() / one.weight.sum(), f"{name}_known_share": one.known}
    found["lost_difference"] = (own.lost.sum() - other.lost.sum()) / math.sqrt(size)
    found["log_length_ratio"] = math.log(own.length / other.length)
    return found | {"both_tagged": has_tagger(own.passage.lang) and has_tagger(other.passage.lang)}


def heaviest_run(gains):
    best = ending = 0
    for gain in gains:
        best = max(best, ending := max(0, ending + gain))
    return best


def text_columns(own, other, extra, matches):
    weighted, kinds, passage = extra * own.weight, [one.kind for one in own.missing], own.passage
    amounts = {"lost": own.lost.sum(), "extra": weighted.sum(), "weight": own.weight.sum()}
    amounts |= {"extra_loose_run": heaviest_run(weighted - own.weight / 4), "negations": sum(own.negations)}
    amounts |= {"extra_tight_run": heaviest_run(weighted - own.weight / 2)}
    amounts |= {"lost_tight_run": heaviest_run(own.lost - own.weight / 2), "lost_between_anchors": max(own.run_lost)}
    amounts |= {
        "lost_names": own.lost[own.names & (own.strength < 0.4)].sum(),
        "extra_names": weighted[own.names].sum(),
    }
    amounts |= {"any_content_unmatched": any(own.strength[own.content] < 0.3), "months_missing": kinds.count("month")}
    amounts |= {"spelled_numbers_missing": kinds.count("words"), "usual_characters": own.length}
    amounts["usual_words"] = len(extra) / passage.pack.word_ratio
    for tag in ("PROPN", "NOUN", "ADJ", "VERB", "ADV", "ADP", "CCONJ"):
        amounts[f"lost_{tag}"] = sum(lost for lost, token in zip(own.lost, own.tokens) if token.tag == tag)
    found = {f"log_{name}": math.log1p(amount) for name, amount in amounts.items()}
    found |= {f"highest_extra_{n + 1}": sorted([*extra[own.content], 0, 0, 0, 0])[-1 - n] for n in range(4)}
    found |= {f"{name}_share": amounts[name] / amounts["weight"] for name in ("lost", "extra")}
    found["match_score"] = sum(word.cost for word in matches) / sum(word.weight for word in matches)
    found |= {"known_share": own.known, "digits_missing": "digits" in kinds, "constant": 1}
    found |= {"value_changed": bool(own.missing and other.missing), "one_language": passage.lang == other.passage.lang}
    found["negation_differs"] = any(own.negations) != any(other.negations)
    found["remainders_alike"] = own.remainder @ other.remainder
    found["remainders_alike"] /= math.prod(np.linalg.norm(one.remainder) + 0.3 for one in (own, other))
    found["length_mismatch"] = abs(math.log((own.length + 10) / (other.length + 10)))
    tagged = has_tagger(passage.lang) and has_tagger(other.passage.lang)
    return found | {f"tagged.{name}": value * tagged for name, value in found.items()}


def extra(trees, row):
    total = trees[3][0]
    for features, thresholds, leaves in zip(*trees[:3]):
        node = 0
        while node < len(features):
            node = 2 * node + 1 + (row[features[node]] > thresholds[node])
        total += leaves[node - len(features)]
    return 1 / (1 + math.exp(-total))


def features(match, lexicon, model):
    """The model's columns for one pair."""
    pair, found = profiles(match.passages, lexicon), {}
    trees = [model.words.trees[name].tolist() for name in ("features", "thresholds", "leaves", "base")]
    for side, (own, other) in enumerate((pair, pair[::-1])):
        rows = (word_columns(own, other, at) for at in range(len(own.tokens)))
        extras = np.array([extra(trees, F([row[name] for name in model.words.columns]).tolist()) for row in rows])
        columns = text_columns(own, other, extras, match.words[side])
        found |= {f"coverage.t{side + 1}.{name}": value for name, value in columns.items()}
        denials = [mark.strength for mark in negation.marks(match) if mark.places[side]]
        found[f"negation.t{side + 1}.marked"] = max(denials, default=0)
    return [found[name] for name in model.columns]
