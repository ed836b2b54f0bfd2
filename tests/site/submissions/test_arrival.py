from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from leitai.site.submissions.arrival import note_arrival, received_at


@pytest.mark.parametrize(("delay", "counted"), [(0, 0), (4, 0), (60, 50)])
def test_an_upload_counts_from_its_requests_start_within_an_allowance(monkeypatch, delay, counted):
    began = datetime(2026, 5, 1, tzinfo=UTC)
    readings = iter([began, began + timedelta(seconds=delay)])
    monkeypatch.setattr(timezone, "now", lambda: next(readings))
    assert note_arrival(lambda request: received_at())(None) == began + timedelta(seconds=counted)
