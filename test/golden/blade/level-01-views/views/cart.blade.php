@use('App\Till')
@inject('till', 'App\Till')
{{-- {{ euros(1) }} --}}
<style>@media (min-width: 1px) { b { color: red } }</style>
<p :title="euros(1)">euros(1) @{{ euros(1) }} help@euros(1).example @@if(euros(1))</p>
@foreach (Till::lines() as $line)
    <x-price-tag :cents="$till->total()" label="euros(1)" :tax="euros(')')" />
@endforeach
@if (euros(2) > 1) {!! euros(3) !!} @endif
@php
    $sum = euros(4); // Rounded.
@endphp
@verbatim {{ euros(1) }} @endverbatim
<?php if ($sum): ?> <?= euros(5) ?> <?php endif ?>
