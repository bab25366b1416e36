"""Pasted text and files give the right statistics, a question or a message."""

import datetime
import io
import statistics
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bayes_app
from bayes_app.reading import KINDS, MAX_BYTES, interpret
from bayes_core.pooling import MAX_GROUPS

DATA = Path(bayes_app.__file__).parent / "data"
NO_PARTNER = "No other column"


def normal(*values):
    return pytest.approx(
        {"n": len(values), "mean": statistics.mean(values), "sd": statistics.stdev(values)}
    )


def following_suggestions(source, kind):
    answers = {}
    while (reading := interpret(source, kind, answers)).questions[-1].answer is None:
        question = reading.questions[-1]
        assert question.suggestion is not None, question.label
        answers[question.key] = question.suggestion
    return reading


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def repacked(data, **changes):
    """The workbook with some parts, named by their stems, rewritten."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", 8) as new:
        parts = {name: old.read(name) for name in old.namelist()}
        parts.setdefault("xl/sharedStrings.xml", b"<sst/>")
        for name, content in parts.items():
            new.writestr(name, changes.get(Path(name).stem, content))
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "kind", "expected"),
    [
        ("air_conditioning", "waiting", {"n": 12, "total": 1297}),
        ("airline_accidents", "poisson", {"n": 10, "y": 238}),
        ("horse_kicks", "poisson", {"n": 200, "y": 122}),
        ("polonium", "poisson", {"n": 2608, "y": 10097}),
        ("cavendish", "normal", {"n": 29, "mean": 5.447931, "sd": 0.2209457}),
        ("midge_wings", "normal", {"n": 9, "mean": 1.804444, "sd": 0.1299145}),
        ("newcomb", "normal", {"n": 66, "mean": 26.21212, "sd": 10.74532}),
    ],
)
def test_the_examples_apply_at_once(name, kind, expected):
    assert interpret((DATA / f"{name}.csv").read_bytes(), kind).statistics == pytest.approx(
        expected
    )


def test_the_rat_tumours_are_71_groups():
    groups = following_suggestions((DATA / "rat_tumours.csv").read_bytes(), "groups").statistics
    assert [(len(x), sum(x), x[-1]) for x in groups.values()] == [(71, 267, 4), (71, 1739, 14)]


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("binomial", "1 0 1 1", {"n": 4, "y": 3}),
        ("binomial", "0110100", {"n": 7, "y": 3}),
        ("binomial", "HTTHH\nHHTT", {"n": 9, "y": 5}),
        ("binomial", "H T T\nH H T\nT T", {"n": 8, "y": 3}),
        ("binomial", "['H', 'T', 'H']", {"n": 3, "y": 2}),
        ("binomial", "x\n1.0\n0.0\n1", {"n": 3, "y": 2}),
        ("binomial", "x\n0\n0\n0", {"n": 3, "y": 0}),
        ("binomial", "x\nTRUE\nFALSE\nTrue", {"n": 3, "y": 2}),
        ("binomial", "no\nyes\nyes", {"n": 3, "y": 2}),
        ("binomial", "toss,remark\nH,ok\nT,ok\nT,ok\nH,ok", {"n": 4, "y": 2}),
        ("binomial", "trial,result\n1,H\n2,T\n3,H", {"n": 3, "y": 2}),
        ("binomial", "heads,7\ntails,3", {"n": 10, "y": 7}),
        ("binomial", "outcome,count\nheads,7\ntails,3\nTotal,10", {"n": 10, "y": 7}),
        ("binomial", "outcome,frequency\n0,7\n1,3", {"n": 10, "y": 3}),
        ("binomial", "trials,successes\n10,3\n5,1", {"n": 15, "y": 4}),
        ("poisson", "3, 1, 4", {"n": 3, "y": 8}),
        ("poisson", "year, calls\n2001, 3\n2002, 5", {"n": 2, "y": 8}),
        ("poisson", "deaths,exposure\n4,1767\n1,0.5", {"n": 1767.5, "y": 5}),
        ("poisson", "goals per day,frequency\n0,5\n1,8", {"n": 13, "y": 8}),
        ("poisson", 'calls\n"1,234"\n56', {"n": 2, "y": 1290}),
        ("normal", "5", {"n": 1, "mean": 5}),
        ("normal", "0.1 0.1 0.1", {"n": 3, "mean": 0.1, "sd": 0}),
        ("normal", "1,5 −2,5 3e2", normal(1.5, -2.5, 300)),
        ("normal", "1.5, 2, 4", normal(1.5, 2, 4)),
        ("normal", "heights: 170, 165, 180", normal(170, 165, 180)),
        ("normal", "x <- c(1.2, 3.4, 5,\n  6)", normal(1.2, 3.4, 5, 6)),
        ("normal", " [1] 1.2 3.4 5.6\n [4] 7.8", normal(1.2, 3.4, 5.6, 7.8)),
        ("normal", '"","x"\n"1",5.1\n"2",4.9', normal(5.1, 4.9)),
        ("normal", "| x | g |\n|---|---|\n| 1.5 | a |\n| 2.5 | b |", normal(1.5, 2.5)),
        ("normal", "x\n1.234,5\n2.345", normal(1234.5, 2345)),
        ("normal", "x,frequency\n1.5,2\n4,1", normal(1.5, 1.5, 4)),
        ("normal", "1000000000.1 1000000000.3", normal(1000000000.1, 1000000000.3)),
        ("waiting", "hours,frequency\n1.5,2\n4,1", {"n": 3, "total": 7}),
        ("counts", "k,frequency\n3,2\n5,1", {"counts": [3, 3, 5]}),
        ("groups", "successes,failures\n3,7\n4,1", {"successes": [3, 4], "trials": [10, 5]}),
        ("groups", "group,hits,trials\n1,3,9\n2,0,5", {"successes": [3, 0], "trials": [9, 5]}),
        ("groups", "group,y\nB,1\nA,0\nB,1\nA,1", {"successes": [2, 1], "trials": [2, 2]}),
    ],
)
def test_each_shape_applies_at_once(kind, text, expected):
    assert interpret(text, kind).statistics == expected


CLEAN = "site,deaths,exposure\nZürich,4,1767.5\nBern,12,2300.25\nGenève,0,950\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
SAVED = {
    "clean": CLEAN.encode(),
    "semicolons and decimal commas": EUROPEAN.encode(),
    "tabs": CLEAN.replace(",", "\t").encode(),
    "aligned with spaces": CLEAN.replace(",", "   ").encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "Windows": EUROPEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r").encode(),
    "blank rows": ("\n" + CLEAN.replace("\n", "\n\n,,\n")).encode(),
    "title": ("Deaths, by site, in 2023\n\n" + CLEAN).encode(),
    "title with commas": ("Frequency of death, Swiss cities, by site\n" + CLEAN).encode(),
    "units": CLEAN.replace("\n", "\n,(count),(years)\n", 1).encode(),
    "padded title": ("Deaths in 2023;;\n" + EUROPEAN).encode(),
    "Excel's separator line": ("sep=;\n" + EUROPEAN).encode(),
    "quoted": ('"' + CLEAN.replace(",", '","').replace("\n", '"\n"')[:-1]).encode(),
    "total": (CLEAN + "Total,16,5017.75\n").encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_the_same_however_it_is_saved(name):
    assert interpret(SAVED[name], "poisson").statistics == {"n": 5017.75, "y": 16}


@pytest.mark.parametrize(
    "top",
    ["", "length\n", "Midge wings\nlength\n", "Wings, 1981\n\nLength (mm)\n", "# 3 wings\nx\n"],
)
@pytest.mark.parametrize("rows", ["1.64\n1.7\n2", "1,64;\n1,7;\n2;", "1.64\n\n1.7\n\n2\n\n"])
def test_a_title_or_no_header_changes_nothing(top, rows):
    assert interpret((top + rows).encode(), "normal").statistics == normal(1.64, 1.7, 2)


@pytest.mark.parametrize(
    ("kind", "text", "key", "cause"),
    [
        ("normal", "1,5\n2,5", "separator", "“1,5”"),
        ("normal", "heights\n170,165,180", "separator", "“170,165,180”"),
        ("normal", "170\n165 180\n175", "separator", "“165 180”"),
        ("normal", "x\n1,234\n2,345", "decimal:x", "Row 2 holds “1,234”"),
        ("normal", "x\n2,5\n1.234", "decimal:x", "Row 3 holds “1.234”"),
        ("poisson", "x\n1.000\n2.000", "decimal:x", "“1.000”"),
        ("normal", "17O\n165\n180", "start", "row 1, “17O”"),
        ("normal", "height\nabc\n170\n165", "start", "row 2, “abc”"),
        ("normal", "name,height\nAnn,sick\nBob,170\nCy,165", "start", "row 2, “Ann | sick”"),
        ("normal", "a,b\n,sick\n3,4\n7,5", "start", "row 2, “sick”"),
        ("waiting", "day,patients\n1,5\n2,8\n3,3", "values", "column"),
        ("poisson", "No.,f\n0,5\n1,8\n2,3", "values", "column"),
        ("normal", "2023\n5.1\n4.9", "start", "row 1, “2023”"),
        ("normal", "0\n5.1\n4.9", "start", "row 1, “0”"),
        ("binomial", "yse\nno\nyes\nno\nyes", "start", "row 1, “yse”"),
        ("binomial", "sick\nwell\nwell", "start", "row 1, “sick”"),
        ("binomial", "red\nblue\nred\nblue", "success", "success"),
        ("binomial", "T\nT", "success", "success"),
        ("binomial", "name,passed\nAnn,1\nBob,\nCy,1", "gaps", "row 3"),
        ("normal", "age,price\n10,$1.50\n20,$2.50", "values", "column"),
        ("poisson", "k,cumulative frequency\n0,4\n1,6", "values", "column"),
        ("poisson", "year,frequency\n2001,3\n2002,5", "values", "column"),
        ("normal", "load,frequency\n1,50\n1,60", "partner", "column"),
        ("poisson", "year,accidents\n2001,\n2002,", "unfilled", "“year”"),
        ("normal", "name,x\nA,1\nB,2\nC,6\nStd dev,2.6", "summary", "row 5"),
        ("normal", "x\n11\n12\n16\n39", "total", "Row 5 is the sum"),
        ("normal", "x\n1.5\n2.5\n6.5\n\n3.5\n2.6", "total", "Row 6 is the mean"),
    ],
)
def test_what_is_ambiguous_is_asked(kind, text, key, cause):
    reading = interpret(text, kind)
    question = reading.questions[-1]
    assert (reading.statistics, question.key, question.answer) == (None, key, None)
    assert cause in question.label


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("normal", "1,5\n2,5", normal(1.5, 2.5)),
        ("normal", "x\n1 234,5\n2 345,5", normal(1234.5, 2345.5)),
        ("normal", "Year,2023\n\nname,height\nA,170\nB,165", normal(170, 165)),
        ("normal", "x\n1.5\n2.5\n6.5\n\n3.5\n2.6", normal(1.5, 2.5, 6.5)),
        ("poisson", "0,109\n1,65\n2,22\n3,3\n4,1", {"n": 200, "y": 122}),
        ("poisson", "goals,matches\n0,5\n1,8\n2,3", {"n": 16, "y": 14}),
        ("poisson", "deaths,person-years\n4,1767\n9,100", {"n": 1867, "y": 13}),
        ("binomial", "3 10", {"n": 10, "y": 3}),
        ("binomial", "heads,tails\n7,3", {"n": 10, "y": 7}),
        ("groups", "rats,tumours\n20,1\n19,4", {"successes": [1, 4], "trials": [20, 19]}),
    ],
)
def test_the_suggestions_lead_to_the_likely_reading(kind, text, expected):
    assert following_suggestions(text, kind).statistics == expected


def test_a_second_column_is_ignored_only_on_the_users_word():
    text, answers = "goals,matches\n0,5\n1,8\n2,3", {"values": "goals"}
    assert interpret(text, "poisson", answers).statistics is None
    answers["partner"] = NO_PARTNER
    assert interpret(text, "poisson", answers).statistics == {"n": 3, "y": 3}


def test_the_user_picks_the_success():
    text = "colour\nred\nblue\nred\nblue\nred"
    options = interpret(text, "binomial").questions[-1].options
    found = {o: interpret(text, "binomial", {"success": o}).statistics["y"] for o in options}
    assert found == {"“blue”": 2, "“red”": 3}


def test_dashes_can_be_failures():
    text = "result\n+\n-\n+\n+"
    failures, missing = interpret(text, "binomial").questions[-1].options
    assert interpret(text, "binomial", {"gaps": failures}).statistics == {"n": 4, "y": 3}
    assert interpret(text, "binomial", {"gaps": missing}).statistics is None


def test_an_answer_left_from_other_data_is_asked_again():
    assert interpret("a,b\n1,2\n5,3", "normal", {"values": "c"}).questions[-1].answer is None


def test_headers_stay_over_their_columns_in_a_table_that_r_printed():
    answers = {"values": "x", "partner": NO_PARTNER}
    assert interpret("    x   y\n1 5.1 3.5\n2 4.9 3.0", "normal", answers).statistics == normal(
        5.1, 4.9
    )


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("normal", "Title\n\nx\n1\n\noops\n3", "Row 6 of “x” holds “oops”"),
        ("normal", "x\n1.5\n2,5\n3.5", "Row 3 of “x” holds “2,5”"),
        ("normal", "x\n170 cm\n1.6 m", "Row 2 of “x” holds “170 cm”"),
        ("normal", "- 5\n- 3", "Row 1"),
        ("normal", "x\n1\n1e400", "too large"),
        ("normal", "id,x\n1,1,5\n2,2,5", "do not line up with the header in rows 2, 3"),
        ("normal", "name age x\nA 20 170\nB 165\nC 21 180", "header in row 3"),
        ("normal", 'x,c\n1,a\n2,"b\n3,c', "Row 3 has a quotation mark"),
        ("normal", " \n", "no data"),
        ("normal", ",,\n,,", "every cell is blank"),
        ("normal", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\xff", "Save it as CSV"),
        ("poisson", "x\n1\n2.5", "Row 3 of “x” holds “2.5”, which is not a whole number"),
        ("poisson", "k,frequency\n0,5\n1,8\n2+,3", "Row 4 of “k” holds “2+”"),
        ("poisson", "y,exposure\n1,2\n3,0", "Row 3 of “y” holds “3”, which has an exposure of 0"),
        ("waiting", "x\n1\n-2", "Row 3 of “x” holds “-2”, which is negative"),
        ("binomial", "yes\nno\nyes\nmaybe\nno", "Row 4"),
        ("binomial", "successes,trials\n11,10", "more than the trials"),
        ("binomial", "3/10", "not the outcome of one trial"),
        ("binomial", "successes,3\ntrials,10", "not the outcome of one trial"),
        ("groups", "1\n0\n1", "two columns"),
        ("groups", "group,y\nA,1\n,0\nB,1\n,1", "Row 3 of “y” holds “0”, which has no group"),
    ],
)
def test_bad_data_are_refused_with_the_cause(kind, text, cause):
    reading = interpret(text, kind)
    assert reading.statistics is None
    assert cause in reading.problem


def test_whatever_is_skipped_is_named_by_row():
    text = "Class heights\nx\n1\nNA\n\noops\n3\n"
    question = interpret(text, "normal").questions[-1]
    reading = interpret(text, "normal", {question.key: "Skip these values"})
    assert reading.statistics == normal(1, 3)
    skipped = [note for note in reading.notes if note.startswith("Skipped")]
    assert [note.split("row ")[1][0] for note in skipped] == ["1", "5", "4", "6"]
    assert reading.preview["x"].to_dict() == {3: "1", 4: "NA", 6: "oops", 7: "3"}


def test_a_long_line_is_one_list():
    assert interpret("-1,25 " * 5000, "normal").statistics == {"n": 5000, "mean": -1.25, "sd": 0}


def test_a_bad_cell_far_down_is_found():
    assert "Row 50002 " in interpret("x\n" + "1.5\n" * 50_000 + "1..5\n2", "normal").problem


@pytest.mark.parametrize(
    ("kind", "header", "row", "limit"),
    [("counts", "x", "\n1", 200), ("groups", "y,trials", "\n1,2", MAX_GROUPS)],
)
def test_lists_have_a_longest_length(kind, header, row, limit):
    listed = interpret(header + row * limit, kind).statistics
    assert {len(values) for values in listed.values()} == {limit}
    assert f"at most {limit:,}" in interpret(header + row * (limit + 1), kind).problem


@pytest.mark.parametrize(
    ("piece", "times", "cause"),
    [
        (b"1", MAX_BYTES + 1, "larger than 25 MB"),
        (b"1\n", 2_000_001, "2,000,001 rows"),
        (b"1;", 2_000_001, "limit is 2,000,000"),
        (b"1;" * 1001 + b"\n", 2, "1,000 columns"),
        (b"1;" * 900 + b"\n1;1" * 1000, 20, "10,000,000 cells"),
    ],
    ids=["bytes", "rows", "values on a line", "columns", "cells"],
)
def test_oversized_text_is_refused(piece, times, cause):
    assert cause in interpret(piece * times, "normal").problem


def test_a_workbook_keeps_its_numbers_and_row_numbers():
    rows = [["Wing lengths"], [], [None, "length"], [None, 1.234], [None, 2], [None, "3.5"]]
    assert interpret(workbook(data=rows), "normal").statistics == normal(1.234, 2, 3.5)
    for cell in ("#DIV/0!", datetime.date(2024, 5, 1)):
        assert "Row 7 " in interpret(workbook(data=[*rows, [None, cell]]), "normal").problem


def test_rows_keep_their_numbers_in_a_sheet_that_starts_further_down():
    data = workbook(data=[[], [], [None, "x"], [None, 1], [], [None, "oops"], [None, 2]])
    reading = interpret(data, "normal")
    assert "Row 6 " in reading.problem
    assert "Skipped blanks in row 5." in reading.notes


def test_the_user_picks_among_sheets_that_hold_anything():
    data = workbook(notes=[["Read me"]], empty=[], data=[["hit"], [True], [False], [True]])
    assert interpret(data, "binomial").questions[-1].options == ("notes", "data")
    assert following_suggestions(data, "binomial").statistics == {"n": 3, "y": 2}


@pytest.mark.parametrize("address", ["XFD1048576", "Z1000000", "XFD2"])
def test_a_far_cell_is_refused_but_far_formatting_is_not(address):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = 1, 3
    book.active[address].number_format = "0.00"
    assert interpret(saved(book), "normal").statistics == normal(1, 3)
    book.active[address] = 5
    assert "A sheet reaches row" in interpret(saved(book), "normal").problem


def test_the_size_limit_covers_a_workbook_unpacked():
    cells = '<row><c t="s"><v>0</v></c></row>' * 1000
    repeating = {
        "sheet1": f"<worksheet><sheetData>{cells}</sheetData></worksheet>",
        "sharedStrings": f"<sst><si><t>{'x' * 30_000}</t></si></sst>",
    }
    for changes in ({"sheet1": b" " * MAX_BYTES}, repeating):
        data = repacked(workbook(data=[[1]]), **changes)
        assert len(data) < MAX_BYTES / 100
        assert "Unpacked, this workbook is larger" in interpret(data, "normal").problem


def test_a_damaged_or_old_workbook_is_refused():
    whole = workbook(data=[[1], [2]])
    for data in (whole[:500], repacked(whole, sheet1="<row"), b"\xd0\xcf\x11\xe0" + bytes(600)):
        assert "cannot be opened" in interpret(data, "normal").problem


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(st.floats(-1e6, 1e6).map(lambda x: f"{x:.4f}"), min_size=2, max_size=3),
    st.sampled_from([(",", "."), (";", ","), ("\t", ","), (" ", ".")]),
    st.sampled_from(["", '"']),
)
def test_any_numbers_survive_any_dialect(values, dialect, mark):
    separator, decimal = dialect
    rows = [("name", "x"), *(("Ann", value.replace(".", decimal)) for value in values)]
    text = "\n".join(f"{mark}{name}{mark}{separator}{value}" for name, value in rows)
    assert interpret(text.encode(), "normal").statistics == normal(*map(float, values))


PIECES = [*'0012\n\n\n,,;\t .-"|xHT', "NA", "yes", "no", "total", "trials", "frequency", "group"]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(list(KINDS)), st.randoms())
def test_any_text_and_answers_end_in_statistics_or_a_message(text, kind, random):
    answers = {}
    while not ((reading := interpret(text, kind, answers)).statistics or reading.problem):
        question = reading.questions[-1]
        assert question.key not in answers
        answers[question.key] = random.choice(question.options)
    assert (reading.statistics is None) != (reading.problem is None)
