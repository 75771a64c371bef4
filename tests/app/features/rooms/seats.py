"""A leader and followers, each a browser of its own."""

QUESTION = {
    "text": "Which is largest?",
    "options": ["ash", "oak", "elm"],
    "answer": 1,
    "explanation": "zqx grows for longest",
    "hold": "run",
}
POLL = {"id": "first", "question": QUESTION}
REVEALED = POLL | {"isRevealed": True}


class Leader:
    def __init__(self, site):
        self.client = site.test_client()
        self.room = self.client.post("/rooms").json
        self.code = self.room["code"]
        self.path = f"/rooms/{self.code}"

    def report(self, **shown):
        return self.client.put(self.path, json={"tab": self.room["tab"], **shown})

    def show(self, link, path="/", **more):
        return self.report(view={"path": path, "link": link}, **more)


class Follower:
    def __init__(self, site, code):
        self.client = site.test_client()
        ticket = self.client.post("/rooms/join", json={"code": code}).json
        self.path = f"/rooms/{ticket['code']}{ticket['key']}"

    def news(self):
        return self.client.get(f"{self.path}/news")

    def vote(self, choice, poll="first"):
        return self.client.post(f"{self.path}/vote", json={"poll": poll, "choice": choice})
