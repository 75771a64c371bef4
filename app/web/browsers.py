"""Telling a browser that is too old for the site so, where it would show "Loading…" for ever."""

from html import escape

from .translation import say

OLDEST = {"safari": "16.5", "chrome": "120", "firefox": "121"}
"""As `oldestBrowsers` in package.json, which `scripts/browsers/` checks the code against."""

# In a JavaScript that any browser reads. Each of the three features is the last that we need to
# have come to one of them: nested rules to Safari, masks to Chrome and :has() to Firefox.
_NOTICE = """<noscript><p class="dead-end">{no_script}</p></noscript>
<div id="outdated" class="dead-end" role="alert" hidden><h2>{title}</h2><p>{advice}</p></div>
<script>
if (!("cssRules" in CSSStyleRule.prototype && CSS.supports("mask-image", "none")
    && CSS.supports("selector(:has(a))"))) {{
  document.getElementById("outdated").removeAttribute("hidden");
  window.stop();
}}
</script>"""


def outdated_notice() -> str:
    """HTML for the top of the page's body, which only such a browser shows."""
    advice = say(
        "Update it, or open this link in another. The oldest that work are Safari {safari} "
        "(iOS {safari} on an iPhone or iPad), Chrome or Edge {chrome}, and Firefox {firefox}.",
        **OLDEST,
    )
    title = say("This browser is too old for t-SNE Playground")
    no_script = say("t-SNE Playground needs JavaScript. Turn it on, and reload the page.")
    return _NOTICE.format(title=escape(title), advice=escape(advice), no_script=escape(no_script))
