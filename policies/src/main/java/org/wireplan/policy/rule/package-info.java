/**
 * What a library's rules are written with: checked knobs, a question that remembers its thresholds, and moves. Uses knob
 * and protocols.
 */
@NullMarked
package org.wireplan.policy.rule;

import org.jspecify.annotations.NullMarked;
