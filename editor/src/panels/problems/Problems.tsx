import './problems.css';

import { CircleAlert, CircleCheck, FileInput, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

import type { DocumentView, Problem } from '../../server/protocol';
import { showPanel } from '../../shell/dock';
import { reveal, useEditor, useView } from '../../store/editor';
import { openDocument } from '../../store/session';
import { IconButton } from '../../widgets/Button';
import { Empty } from '../../widgets/Empty';
import { Prose } from '../../widgets/Prose';
import { revealSpan } from '../text/reveal';
import { Reasons } from './Reasons';

function goTo({ path, span }: Problem): void {
  if (path && path.length > 0) {
    showPanel('Inspector');
    reveal(path);
  } else if (span) revealSpan(span);
}

function Row({ view, problem }: { view: DocumentView; problem: Problem }): ReactNode {
  const { severity, message, file, line, span } = problem;
  const Icon = severity === 'error' ? CircleAlert : TriangleAlert;
  const base = file !== view.path && file;
  return (
    <li className="row">
      <button type="button" className="problem grow" onClick={() => goTo(problem)}>
        <Icon className={severity} role="img" aria-label={severity} />
        <span className="problem-message">
          <Prose text={message} />
        </span>
      </button>
      {line !== null && (
        <button
          type="button"
          className="problem faint"
          disabled={!span}
          onClick={() => span && revealSpan(span)}
        >
          {base ? `${base}:${line}` : `line ${line}`}
        </button>
      )}
      {base && <IconButton icon={FileInput} label={`Open ${base}`} onClick={() => openDocument(base)} />}
    </li>
  );
}

export function Problems(): ReactNode {
  const view = useView();
  const isBehind = view.compiled > 0 && view.problems.some((problem) => problem.severity === 'error');
  return (
    <div className="problems">
      <div className="scroll">
        {view.problems.length === 0 && (
          <Empty icon={CircleCheck} title="No problems">
            Errors and warnings show here as you edit.
          </Empty>
        )}
        <ul aria-label="Errors and warnings">
          {view.problems.map((problem, index) => (
            <Row key={index} view={view} problem={problem} />
          ))}
        </ul>
        {isBehind && <p className="faint">The preview plays the last version that had no errors.</p>}
      </div>
      <Reasons />
    </div>
  );
}

export function ProblemCount(): ReactNode {
  const problems = useEditor((state) => state.view?.problems) ?? [];
  const errors = problems.filter((problem) => problem.severity === 'error').length;
  if (problems.length === 0) return null;
  return <span className={`badge ${errors > 0 ? 'error' : 'warning'}`}>{errors || problems.length}</span>;
}
