"""Spreadsheets, surveys and plain JSON records."""

import io
from datetime import datetime

import pytest
import xlsxwriter
from builders import rows

import mootmap
from mootmap import MootmapError
from mootmap.app.cli import main

EXPECTED = [("1", "topic", "ann", "Rats again"), ("2", "1", "ben", "Fine by me")]
SURVEY = """Timestamp,Email address,Ward,What do you think of the bins?,What would you change on the buses?
1,a@example.org,North,The rats are back in our street,Run them later in the evening
2,b@example.org,South,Fortnightly is fine by me really,
3,c@example.org,North,,Bring back the Sunday service please
"""  # noqa: E501
RIVALS = "a,b\nThe rats are back in our street,The foxes are back in our garden\n"


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "d/m/yy"}) as book:
        for name, lines in sheets.items():
            sheet = book.add_worksheet(name)
            for place, cells in enumerate(lines):
                sheet.write_row(place, 0, cells)
    return file.getvalue()


def test_a_workbook_is_read_under_its_title_and_past_its_cover_sheet(read):
    comments = [
        ["Bins consultation"],
        [],
        ["ID", "Parent ID", "Name", "Date", "Comment"],
        [1, None, "ann", datetime(2024, 2, 1), "Rats again"],
        [2.0, 1, "ben", None, "Fine by me"],
    ]
    (found,) = read(workbook(Cover=[["Read me"]], Answers=comments), "misnamed.csv")
    assert rows(found) == EXPECTED
    assert found.thread.comments[0].time == "2024-02-01T00:00:00"
    assert found.notes == ("Read the sheet 'Answers', not 'Cover'.",)


def test_sheets_with_one_header_are_a_thread_each(read):
    book = workbook(Bins=[["comment"], ["Rats"]], Buses=[["comment"], ["Late"]])
    assert [d.thread.topic for d in read(book, "b.xlsx")] == ["Bins", "Buses"]
    assert [c.text for c in read(book, "b.xlsx", sheet="Buses")[0].thread.comments] == ["Late"]


def test_a_survey_gives_a_thread_for_each_question_and_keeps_no_address(read):
    bins, buses = read(SURVEY)
    assert (bins.thread.topic, bins.thread.independent) == ("What do you think of the bins?", True)
    assert [c.fields for c in bins.thread.comments] == [(("Ward", "North"),), (("Ward", "South"),)]
    assert len(buses.thread.comments) == 2
    assert "example.org" not in repr([bins, buses])


def test_html_in_a_cell_becomes_text_and_typed_brackets_stay(read):
    (found,) = read("text\n<blockquote>Rats</blockquote><p>No &amp; no</p>\nif a <b and <irony>\n")
    assert [c.text for c in found.thread.comments] == ["> Rats\n\nNo & no", "if a <b and <irony>"]


def test_what_polis_moderators_removed_is_withheld_unless_asked_for(read):
    polis = "comment-id,moderated,comment-body\n0,1,Rats again\n1,-1,Buy watches\n"
    assert [c.text for c in read(polis)[0].thread.comments] == ["Rats again", "[removed]"]
    assert read(polis, keep_removed=True)[0].thread.comments[1].text == "Buy watches"
    assert "Comments removed by moderators, kept without their text: 1." in read(polis)[0].notes


FIRST = {"id": 1, "parent_id": None, "author": "ann", "text": "Rats again"}
SECOND = {"id": 2, "parent_id": 1, "author": "ben", "text": "Fine by me"}


@pytest.mark.parametrize(
    "records",
    [
        [FIRST, SECOND],
        {"comments": [FIRST, SECOND], "page": 1},
        {"data": {"items": [FIRST, SECOND]}},
        [FIRST | {"replies": [{"id": 2, "author": "ben", "text": "Fine by me"}]}],
        {key: [FIRST[key], SECOND[key]] for key in FIRST},
        {"columns": [*FIRST], "data": [[*FIRST.values()], [*SECOND.values()]]},
    ],
)
def test_json_records_read_the_same_in_any_wrapping(read, records):
    assert rows(read(records, "c.json")[0]) == EXPECTED


def test_an_ambiguous_table_names_the_cause_and_a_flag_settles_it(tmp_path, capsys):
    source, out = tmp_path / "in.csv", tmp_path / "out.jsonl"
    source.write_text(RIVALS)
    assert main(["convert", str(source), "-o", str(out)]) == 1
    assert "could be in any of 'a', 'b'; choose the text column" in capsys.readouterr().err
    assert main(["convert", str(source), "-o", str(out), "--text-column", "B"]) == 0
    assert "1 comment in 1 thread" in capsys.readouterr().err
    assert mootmap.read(out)[0].thread.comments[0].text == "The foxes are back in our garden"


@pytest.mark.parametrize(
    ("content", "choices", "cause"),
    [
        (RIVALS, {"texts": ("c",)}, "no column 'c', only 'a', 'b'"),
        (workbook(A=[["text"], ["Yes"]]), {"sheet": "B"}, "no sheet 'B', only 'A'"),
        (workbook(A=[["text"], ["Yes"]])[:900], {}, "damaged or cut short"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), {}, "save it as .xlsx"),
    ],
    ids=["column", "sheet", "cut", "xls"],
)
def test_a_table_that_cannot_be_read_says_why(read, content, choices, cause):
    with pytest.raises(MootmapError, match=cause):
        read(content, **choices)


def test_an_id_that_a_spreadsheet_rounded_is_not_taken_for_another(read):
    (found,) = read("id,parent,text\n1230000,,Rats\n2,1.23E+06,No\n")
    assert found.thread.comments[1].reply_to is None
    assert "parent is missing" in found.notes[0]
