package org.wireplan.schedule;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import org.junit.jupiter.api.Test;

class ScheduleTest {
    private static final Step WRITE = Step.write(Place.user(ORIGIN), Place.user(TARGET));

    @Test
    void theTargetCannotActOnAWriteThatNoMessageAnnounces() {
        assertThatThrownBy(() -> WRITE.then(Step.signal(TARGET, 32))).hasMessageContaining("the target cannot see");
    }

    @Test
    void theOriginCannotActOnTheTargetsCopyWithoutAReply() {
        Flow unanswered = Step.signal(ORIGIN, 32).then(Step.copy(Place.bounce(TARGET), Place.user(TARGET)));
        assertThatThrownBy(() -> unanswered.then(WRITE)).hasMessageContaining("the origin cannot see");
    }

    @Test
    void aWriteIsNotCompleteBeforeItsAcknowledgement() {
        assertThatThrownBy(() -> new Schedule("x", Family.ZCOPY, WRITE.at(Until.ARRIVED, Milestone.values()), 0, false))
                .hasMessageContaining("at a moment that the origin cannot see");
    }

    @Test
    void aScheduleMarksAllThreePoints() {
        assertThatThrownBy(() -> new Schedule("x", Family.ZCOPY, WRITE.reaching(Milestone.COMPLETE), 0, false))
                .hasMessageContaining("must mark");
    }
}
