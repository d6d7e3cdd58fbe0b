import sys

from agents import Agent, Runner, function_tool
from shop import get_order, refund

agent = Agent(name="Support", model="gpt-4o", tools=[function_tool(get_order), function_tool(refund)])
print(Runner.run_sync(agent, sys.argv[1]).final_output)
