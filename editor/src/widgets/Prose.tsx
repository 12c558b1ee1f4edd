import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

import type { Problem } from '../server/protocol';

/** Text in which backticks mark code, as in the schema's help and the compiler's messages. */
export function Prose({ text }: { text: string }): ReactNode {
  return text.split('`').map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}

export function ProblemMark({ problem }: { problem?: Pick<Problem, 'severity' | 'message'> }): ReactNode {
  if (!problem) return null;
  return (
    <span
      className={`row mark ${problem.severity}`}
      role="img"
      aria-label={problem.severity}
      title={problem.message}
    >
      {problem.severity === 'error' ? <CircleAlert /> : <TriangleAlert />}
    </span>
  );
}
