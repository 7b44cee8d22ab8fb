def test_nearest_fixture(client, db):
    client.close()
    db.close()
