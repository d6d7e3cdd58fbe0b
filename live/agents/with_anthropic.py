import sys

from anthropic import Anthropic, beta_tool
from shop import get_order, refund

runner = Anthropic().beta.messages.tool_runner(
    model="claude-haiku-4-5",
    max_tokens=1000,
    tools=[beta_tool(get_order), beta_tool(refund)],
    messages=[{"role": "user", "content": sys.argv[1]}],
)
print(runner.until_done().content[0].text)
