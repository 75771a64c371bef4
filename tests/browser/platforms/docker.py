"""Share as it answers inside a container, with no server open to the network."""

from flask import Flask

from tsne_playground.app.features.share.dialog import share_routes


def share_as_in_docker(page):
    """The real route answers the page, but sees its requests come from a bridge's address."""
    server = Flask(__name__)
    server.config.update(HOST="0.0.0.0", HOST_NAMES=set())
    server.register_blueprint(share_routes)
    client = server.test_client()
    client.environ_base["REMOTE_ADDR"] = "172.17.0.1"

    def answer(route):
        route.fulfill(json=client.post("/share", data=route.request.post_data).json)

    page.route("**/share?*", answer)
