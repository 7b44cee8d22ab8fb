global using Core.Time;
