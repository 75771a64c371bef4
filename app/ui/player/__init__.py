"""The player's Dash component, and the routes that send it scenes, frames and answers."""
