/** The variables of libfabric's providers. They have no rules, and are only advised. */
@NullMarked
package org.wireplan.policy.libfabric;

import org.jspecify.annotations.NullMarked;
