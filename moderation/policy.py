from forum.policy import Policy


class ModerationPolicy(Policy): ...
