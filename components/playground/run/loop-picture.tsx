import clsx from 'clsx';

export type LoopPart = 'model' | 'call' | 'tools' | 'result';

const LABEL = 'fill-ink text-[13px] font-medium';
const NOTE = 'fill-muted text-[11px]';

/** The agent's loop, with the part that is being explained picked out. */
export function LoopPicture({ focus }: { focus?: LoopPart }) {
  const arrow = (part: LoopPart) => clsx('fill-none', part === focus ? 'stroke-blue stroke-3' : 'stroke-edge');
  const box = (part: LoopPart) => (part === focus ? 'fill-blue-soft stroke-blue stroke-2' : 'fill-panel stroke-line');
  return (
    <svg
      viewBox="0 0 380 132"
      role="img"
      aria-label="The model calls tools and reads their results, round and round. Guards stand between the two."
      className="w-full max-w-sm shrink-0 self-center"
      textAnchor="middle"
    >
      <g strokeWidth="1.5" strokeLinecap="round" strokeLinejoin="round">
        <path className={arrow('call')} d="M52 48V34q0-12 12-12h84m84 0h84q12 0 12 12v12m-4-5 4 5 4-5" />
        <path className={arrow('result')} d="M328 84v14q0 12-12 12H64q-12 0-12-12V86m-4 5 4-5 4 5" />
      </g>
      <rect x="6" y="48" width="92" height="36" rx="9" className={box('model')} />
      <rect x="282" y="48" width="92" height="36" rx="9" className={box('tools')} />
      <rect x="148" y="6" width="84" height="32" rx="9" className="fill-red-soft" />
      <text x="52" y="71" className={LABEL}>
        Model
      </text>
      <text x="328" y="71" className={LABEL}>
        Tools
      </text>
      <text x="190" y="27" className={`${LABEL} fill-red`}>
        Guards
      </text>
      <text x="104" y="15" className={NOTE}>
        a call
      </text>
      <text x="190" y="127" className={NOTE}>
        a result, paid for again on every later step
      </text>
    </svg>
  );
}
