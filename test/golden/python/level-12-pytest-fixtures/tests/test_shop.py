class TestShop:
    def test_close(self, client):
        client.close()
