class Network:
    def route(self, line):
        return lambda function: function


network = Network()


@network.route("/books")
def timetable(): ...
