from flask import Flask

import books
import users


def create_app():
    app = Flask(__name__)
    app.register_blueprint(books.bp)
    app.register_blueprint(users.bp, url_prefix="/people")
    return app
