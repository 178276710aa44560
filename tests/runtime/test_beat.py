from brainhub.runtime.beat import Leadership
from brainhub.runtime.installation import Installation


def test_one_scheduler_leads_and_another_takes_over_when_its_connection_is_lost():
    first, second = Leadership(Installation.from_env()), Leadership(Installation.from_env())
    assert [each.is_ours() for each in (first, second, first, second)] == [True, False, True, False]

    second.connection.execute("SELECT pg_terminate_backend(%s, 60000)", [first.connection.info.backend_pid])

    assert [each.is_ours() for each in (second, first, first, second)] == [True, False, False, True]
    first.resign()
    second.resign()
