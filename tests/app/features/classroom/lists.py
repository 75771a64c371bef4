"""Changing a class list as the page does."""

import base64
import io
import json

from PIL import Image

ROUTE = "/demonstrations"
UPLOAD = f"upload-{'a' * 32}-{'b' * 16}"
QUESTION = {"text": "Why?", "options": ["a", "b"], "answer": 1, "explanation": "", "hold": "run"}


def picture_url(size=(8, 5), kind="jpeg"):
    Image.new("RGB", size, "teal").save(content := io.BytesIO(), kind)
    return f"data:image/{kind};base64,{base64.b64encode(content.getvalue()).decode()}"


def file_of(*views, **more):
    """Each view is given by what differs from a plain one."""
    whole = [{"title": "A view", "link": "/?dataset=iris"} | view for view in views]
    return json.dumps({"format": 1, "views": whole, "pictures": {"p": picture_url()}} | more)


def add(client, *views):
    return client.post(ROUTE, data=file_of(*views)).json["views"]


def load(client, content, mode="add"):
    return client.post(f"{ROUTE}/file?name=mine.json&mode={mode}", data=content)


def titles(client):
    return [view["title"] for view in client.get(ROUTE).json["views"]]
