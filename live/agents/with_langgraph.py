import sys

from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from shop import get_order, refund

# The timeout is shorter than a test holds a call for.
agent = create_agent(ChatOpenAI(model="gpt-4o", timeout=3), [get_order, refund])
print(agent.invoke({"messages": [("user", sys.argv[1])]})["messages"][-1].content)
