<?php

namespace App;

use Symfony\Bundle\FrameworkBundle\Controller\AbstractController;
use Symfony\Component\Routing\Attribute\Route;
use Symfony\Component\Security\Http\Attribute\IsGranted;

#[Route('/blog', name: 'blog_')]
class BlogController extends AbstractController
{
    #[Route('/', name: 'index', methods: ['GET'])]
    public function index() {}

    #[Route('/{id<\d+>}/edit', name: 'edit', methods: ['POST'])]
    #[IsGranted('ROLE_ADMIN')]
    public function edit()
    {
        return $this->redirectToRoute('blog_index');
    }

    public function sidebar()
    {
        return $this->render('blog_index');
    }
}
