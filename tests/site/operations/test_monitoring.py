from prometheus_client.parser import text_string_to_metric_families


def test_prometheus_reads_the_queue_and_the_verdicts(as_user, organiser, entrant, problem, upload):
    upload(entrant, problem)
    upload(entrant, problem, judged=False)
    client = as_user(organiser)
    client.logout()
    families = text_string_to_metric_families(client.get("/metrics").text)
    values = {(one.name, *one.labels.values()): one.value for family in families for one in family.samples}
    assert values[("leitai_jobs_waiting",)] == values["leitai_submissions", "OK"] == 1
    assert values[("leitai_workers",)] == values["leitai_submissions", "TLE"] == 0
    assert values[("leitai_longest_wait_seconds",)] > 0
