"""JUnit XML: a suite for each pair of files, with a case for each difference, or else one that passes."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ...sync.project.coverage import not_judged
from ...sync.report import Report
from .notices import notices, waiting

NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error"}


def _count(element: Element, tags: dict[str, str]) -> None:
    element.attrib |= {name: str(len(list(element.iter(tag)))) for name, tag in tags.items()}


def _suite(report: Report) -> Element:
    name = report.files[1] or report.path
    suite = Element("testsuite", name=f"{name} ({report.langs})")
    for one in notices([report]):
        first = one.segment.findings[0]
        case = SubElement(suite, "testcase", classname=name, name=f"{one.file}:{one.excerpt.line}: {first}")
        lines = [*one.lines(), *one.texts()]
        if report.strict or first.severity == "error":
            SubElement(case, "failure", type=first.kind, message=lines[0]).text = "\n".join(lines)
        else:
            SubElement(case, "system-out").text = "warning: " + "\n".join(lines)
    if not report.differences:
        case = SubElement(suite, "testcase", classname=name, name=name)
        if report.error:
            SubElement(case, "error", message=report.error)
        for _, note in waiting([report]):
            SubElement(case, "skipped", message=note)
    _count(suite, _COUNTED | {"skipped": "skipped"})
    return suite


def junit_report(reports: Sequence[Report]) -> Iterator[str]:
    root = Element("testsuites", name="clte")
    root.extend(list(map(_suite, reports)))
    if rest := not_judged(reports):
        suite = SubElement(root, "testsuite", name="Not judged", tests="1", failures="0", errors="0", skipped="1")
        SubElement(SubElement(suite, "testcase", classname="clte", name="Not judged"), "skipped", message=rest)
    _count(root, _COUNTED)
    indent(root)
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n{NOT_IN_XML.sub("�", tostring(root, "unicode"))}\n'
