"""An intent service for Home Assistant and other Wyoming clients.

server → connection → service (a sentence's reply) → intents, order; `loader` keeps the model and the home fresh.
"""
