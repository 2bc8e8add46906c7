/** Many ranks on shared resources: incasts, retries and barriers. Observes {@code cost.latency}. */
@NullMarked
package org.wireplan.cost.contention;

import org.jspecify.annotations.NullMarked;
