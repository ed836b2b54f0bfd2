import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from leitai.site.accounts.models import User

SAVED_AS = {
    "plain": "username,name\n007,李娜\ns2,王伟\n".encode(),
    "excel": "\ufeffName;Username;Seat\r\n李娜;007;1\r\n\r\n王伟; s2 ;2\r\n;;\r\n".encode(),
    "chinese windows": "高一（3）班名单,\r\n学号,姓名\r\n007,李娜\r\ns2,王伟\r\n".encode("gbk"),
    "unicode text": "Student ID\tFull name\n007\t李娜\ns2\t王伟\n".encode("utf-16"),
}


@pytest.fixture
def send(as_user, organiser):
    client = as_user(organiser)
    return lambda content: client.post("/manage/roster/", {"file": SimpleUploadedFile("class.csv", content)})


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_a_roster_as_people_save_it_gives_passwords_to_print(send, content):
    page = send(content)
    slips = page.context["slips"]
    assert [(slip.username, slip.full_name) for slip in slips] == [("007", "李娜"), ("s2", "王伟")]
    assert User.objects.get(username="007").check_password(slips[0].password)
    assert (slips[1].password in page.text, page["Cache-Control"]) == (True, "no-store")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"username\nada\nOLGA\n", "Line 3: There is already a user named OLGA"),
        (b"username\nada\nAda\n", "Line 3: Ada is in the file twice"),
        (b"username,email\nada,nowhere\n", "Line 2"),
        (b"username,name\nada,Ada\n,Bo\n", "Line 3"),
        (b"surname,seat\nada,1\n", "username"),
        (b"PK\x03\x04 a workbook", "Save the table as CSV"),
        (b"username\n" + b"".join(b"u%d\n" % n for n in range(2001)), "2,000"),
    ],
    ids=range(7),
)
def test_a_faulty_roster_names_the_cause_and_adds_nobody(send, content, cause):
    assert cause in send(content).context["form"].errors["file"][0]
    assert User.objects.count() == 1


def test_full_names_are_for_organisers_only(as_user, send):
    send(SAVED_AS["plain"])
    assert "李娜" not in as_user(None).get("/users/007/").text
