/** What the commands share: how they end, and the parts of an answer that several give. */
@NullMarked
package org.wireplan.cli.command;

import org.jspecify.annotations.NullMarked;
