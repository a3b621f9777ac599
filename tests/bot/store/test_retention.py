from bot.store import retention, writes
from bot.store.database import Database


async def test_striking_out_reaches_all_of_a_long_log_and_no_other(tmp_path):
    db = await Database.open(tmp_path / "closecall.sqlite")
    actors = [(1, 7)] * 2300 + [(1, 8), (2, 7)]
    entries = [
        writes.Entry(n, scope, n, 0, actor, "everyone", "", b"{}", "", "", "")
        for n, (scope, actor) in enumerate(actors)
    ]
    await db.commit([(writes.ADD_ENTRY, entry) for entry in entries])
    await retention.remove_from_log(db, 1, 7, "@7", "someone")
    left = await db.fetch("SELECT scope, actor, min(step), count(*) FROM journal GROUP BY 1, 2")
    await db.close()
    assert left == [(1, 0, 0, 2300), (1, 8, 2300, 1), (2, 7, 2301, 1)]
