import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError, Option } from 'commander';
import { description, version } from '../../package.json';
import type { Rates } from '../core/money';
import { visible } from './terminal';

const wholeNumberUpTo =
  (most: number, least = 0) =>
  (text: string) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };

function parseShard(text: string) {
  const [number = 0, of = 0] = /^\d{1,6}\/\d{1,6}$/.test(text) ? text.split('/').map(Number) : [];
  if (number >= 1 && number <= of) return { number, of };
  throw new InvalidArgumentError('It must be like 2/4, with the first number from 1 to the second.');
}

function parseDollars(text: string): number {
  if (/^\d{0,6}\.?\d{1,9}$/.test(text) && Number(text) <= 1_000_000) return Number(text);
  throw new InvalidArgumentError('It must be a number of dollars, such as 2.5.');
}

function collectPrice(text: string, earlier: [string, Rates][] = []): [string, Rates][] {
  const [, model, rates = ''] = /^(.+)=([^=]+)$/.exec(text) ?? [];
  const [input, output, cacheRead, cacheWrite] = rates.split(',').filter(Boolean).map(parseDollars);
  if (model && input !== undefined && output !== undefined) {
    return [...earlier, [model, { input, output, cacheRead, cacheWrite }]];
  }
  throw new InvalidArgumentError('It must be like my-model=2.5,10.');
}

const collect = (value: string, earlier: string[] | true = []) => (earlier === true ? [value] : [...earlier, value]);

const PAGE = fileURLToPath(new URL('../out', import.meta.url));

/** The commands and their options. `--help` and docs/reference/commands.md are both made from this. */
export const program = new Command('reins')
  .description(`${description}\nWith no command, serves the playground.`)
  .version(version)
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({ outputError: (text, write) => write(visible(text)) })
  .showHelpAfterError('Add --help for the commands and their options.');

program
  .command('serve')
  .description('serve the playground on 127.0.0.1 and print its address')
  .option(
    '--port <number>',
    'the port; 0 takes any free one. Left out: 7346, or a free one if that is taken',
    wholeNumberUpTo(65_535),
  )
  .action(async ({ port }) => {
    const { serve } = await import('./commands/serve');
    await serve(PAGE, port);
  });

program
  .command('list')
  .description('list the lessons')
  .option('--json', 'print [{ id, name }]')
  .action(async (options) => (await import('./commands/list')).list(options));

program
  .command('run')
  .description('run one scenario')
  .argument('[scenario]', "a YAML or JSON file, - for standard input, a lesson's id or number, or a link")
  .option('--set <path=value>', 'change the scenario, as in guards.max-steps.limit=5; repeatable', collect)
  .option('--seed <number>', 'the seed that decides every chance', wholeNumberUpTo(Number.MAX_SAFE_INTEGER))
  .option('--log <file>', 'write the run to a file as it goes')
  .option('--force', 'let --log replace a file that exists, though never the scenario or a forked log')
  .option('--approve [tools]', 'say yes to every simulated tool, or to those named, real or not, with commas', collect)
  .option('--live', 'let a link or a log call a real model or real tools, and a file start its stdio MCP servers')
  .addOption(new Option('--resume <log>', 'go on with a failed or interrupted run').conflicts('seed'))
  .option('--release-held', 'with --resume, stop counting what is held for calls that got no bill')
  .addOption(
    new Option('--fork <step>', 'take a run log, keep what came before this step, and go on')
      .argParser(wholeNumberUpTo(Number.MAX_SAFE_INTEGER))
      .conflicts('resume'),
  )
  .option(
    '--result <step=text>',
    "in a fork, replace an earlier step's result; 3.2=text is step 3's second call",
    collect,
  )
  .option('--error <step=text>', 'like --result, but the model reads an error; both are repeatable', collect)
  .option('--json', 'print the result as one JSON object')
  .action(async (source, options) => (await import('./commands/run')).run(source, options));

program
  .command('mark')
  .description("mark a class: run each learner's work again, against your own copy of the lessons")
  .argument('<files...>', 'text with the links that came back, such as a mail, a chat or a CSV; - for standard input')
  .option(
    '--sent <lessons>',
    "what you sent: a link, a file that holds one, a lesson's file or number; repeatable. Left out: the built-in lessons",
    collect,
  )
  .option('--csv <file>', 'write a row for each learner')
  .option('--force', 'let --csv replace a file that exists')
  .option('--json', 'print { lessons, handBacks }')
  .action(async (files, options) => (await import('./commands/mark')).mark(files, options));

program
  .command('lint')
  .description("find weak spots in a scenario's prompt and tools, each with a fix")
  .argument('<scenario>', "a YAML or JSON file, - for standard input, a lesson's id or number, or a link")
  .option('--set <path=value>', 'change the scenario first; repeatable', collect)
  .option('--json', 'print { findings }')
  .action(async (source, options) => (await import('./commands/lint')).lint(source, options));

program
  .command('tune')
  .description('compare the variants of a scenario over its cases')
  .argument('[scenario]', 'a YAML or JSON file with variants, cases and repeats, - for standard input, or a link')
  .option('--set <path=value>', 'change the scenario, as in repeats=20; repeatable', collect)
  .option('--seed <number>', "the seed that every run's seed is drawn from", wholeNumberUpTo(Number.MAX_SAFE_INTEGER))
  .option('--approve [tools]', 'say yes to every simulated tool, or only to those named, with commas', collect)
  .option('--live', 'let a link call real models and tools, and a file start its stdio MCP servers')
  .option(
    '--cases <file>',
    "take the cases from a CSV, TSV, Markdown or JSON table, or from any log or folder that audit reads, in place of the scenario's",
  )
  .option('--propose', 'have the support model propose better wording, as the key propose does')
  .option('--no-propose', 'compare the variants, though the scenario has the key propose')
  .option('--resume', 'go on with the runs that ended in an error; an interrupted experiment goes on by itself')
  .option('--no-resume', 'start afresh, and pay again for what an interrupted experiment had done')
  .option('--release-held', 'resume, and stop counting what is held for calls that got no bill')
  .option('--shard <i/n>', 'make only the i-th of n parts of the runs, on that share of the budget', parseShard)
  .option('--concurrency <number>', 'the most real runs at once; 4 unless told', wholeNumberUpTo(64, 1))
  .option('--holdout', 'show the results of the cases that are held out, and put them in the CSV')
  .option('--junit <file>', 'write a JUnit report, with a test for each run, held-out ones included')
  .option('--csv <file>', 'write a line for each run')
  .option('--force', 'let --junit or --csv replace a file that is no earlier report')
  .option('--json', 'print { variants: [{ name, runs, passed, errors, costUsd, heldUsd }] }')
  .action(async (source, options) => (await import('./commands/tune')).tune(source, options));

program
  .command('estimate')
  .description('estimate the input tokens and cost of API requests')
  .argument('<file>', 'lines of { api, model, request }; may be .gz, or - for standard input')
  .option('--json', 'print { input, ceiling, usd } for each line')
  .action(async (file, options) => (await import('./commands/estimate')).estimate(file, options));

program
  .command('audit')
  .description('read agent logs: where the money went, where guards would have stopped each run, and what that saves')
  .argument('<files...>', 'logs of any known format, or folders of them; may be .gz or .zst, or - for standard input')
  .option(
    '--priced-as <model>',
    'the model whose price stands in where a log names none that is known. Left out: `pricedAs` in the guards file',
  )
  .option('--guards <file>', 'a map of guards, or a scenario; those that it names join or change the Loops group')
  .option('--json', 'print { id, toolCalls, stoppedBy, fired, savedTokens, spending, … } for each run')
  .option('--summary', 'print only the totals: cost by day, model, tool and project. With --json, as one object')
  .action(async (files, options) => (await import('./commands/audit')).audit(files, options));

program
  .command('proxy')
  .description("guard an agent in any language: relay its calls to OpenAI's and Anthropic's APIs, and show them live")
  .argument('[command...]', "the agent's command, after --. Left out: print the addresses, and serve until stopped")
  .passThroughOptions()
  .option('--guards <file>', 'guards that join or change the Loops group, and `tools: { NAME: LEVEL }` for approval')
  .option('--budget <usd>', "the most to spend on all calls together. Left out: the file's, or else 5", parseDollars)
  .option(
    '--daily <usd>',
    'the most that all proxies with this option spend in a local day, across restarts',
    parseDollars,
  )
  .option(
    '--price <model=in,out>',
    "a model's dollars per million tokens, then optionally those of cache reads and writes; repeatable",
    collectPrice,
  )
  .option('--upstream <url>', "where OpenAI's routes go, up to and with /v1. Left out: OPENAI_BASE_URL, or else OpenAI")
  .option('--anthropic-upstream <url>', 'where Messages go. Left out: ANTHROPIC_BASE_URL, or else Anthropic')
  .option('--log <folder>', 'keep each run in a file there, readable only by you, for Audit and Tune')
  .option('--port <number>', 'the port for the agent. Left out: any free one', wholeNumberUpTo(65_535))
  .option(
    '--ask-seconds <number>',
    'how long a question waits before it counts as a no',
    wholeNumberUpTo(86_400, 1),
    540,
  )
  .option('--stall-seconds <number>', 'how long an upstream may send nothing', wholeNumberUpTo(86_400, 1), 600)
  .addHelpText('after', '\nA request may be up to 32 MB. With a command, the exit code is its own.')
  .action(async (command, options) => (await import('./commands/proxy')).proxy(PAGE, command, options));
