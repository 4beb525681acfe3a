"""Turns time and date values into a moment. The core never reads a clock, so the caller says when now is."""

from calendar import monthrange
from datetime import date as Day
from datetime import datetime, timedelta
from datetime import time as TimeOfDay

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
LONGEST_LEAP_GAP = 8  # years, as from 2096 to 2104


def to_datetime(now: datetime, time: dict | None = None, date: dict | None = None) -> datetime:
    """The next moment after `now` that fits a time slot's value, a date slot's value, or both.

    An ambiguous hour is the nearer future one. A date alone gives the start of its day, which may be today.
    `in_days` fixes the day, so the result can be past. The result is wall-clock time in `now`'s zone.
    """
    if time is None and date is None:
        raise ValueError("give a time, a date or both")
    days = _days(now.date(), date)
    if time is None:
        return datetime.combine(days[0], TimeOfDay(), now.tzinfo)
    hours = [time["hour"] % 12, time["hour"] % 12 + 12] if time.get("ambiguous") else [time["hour"]]
    if date == {"in_days": 0} and hours == [0] and time["minute"] == 0:  # "midnight tonight" ends today
        days = [days[0] + timedelta(days=1)]
    moments = [datetime.combine(day, TimeOfDay(hour, time["minute"]), now.tzinfo) for day in days for hour in hours]
    return next((moment for moment in moments if moment > now), moments[-1])


def _days(today: Day, date: dict | None) -> list[Day]:
    """The days that fit, in order: enough of them to hold a future moment, unless the day is fixed."""
    if date is None:
        return [today, today + timedelta(days=1)]
    if "in_days" in date:
        return [today + timedelta(days=date["in_days"])]
    if "weekday" in date:
        first = today + timedelta(days=(WEEKDAYS.index(date["weekday"]) - today.weekday()) % 7)
        return [first, first + timedelta(weeks=1)]
    month, day = date["month"], date["day"]
    years = range(today.year, today.year + LONGEST_LEAP_GAP + 1)
    days = [Day(year, month, day) for year in years if day <= monthrange(year, month)[1]]
    if not days:
        raise ValueError(f"month {month} has no day {day}")
    return [found for found in days if found >= today]
